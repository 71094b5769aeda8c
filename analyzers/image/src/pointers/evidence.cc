#include "pointers/evidence.h"

#include "pointers/ink.h"
#include "pointers/trace_boundaries.h"

namespace fovea {
namespace {

float pixel_logit(const VerifiedCandidate& verified) {
    return verified.verifier_logit + 0.4F * verified.detector_logit;
}

/// Runs the verifier a second time, from the pose that it gave, on candidates with a moderate score or a
/// large correction. The logit becomes 0.4 * first + 0.6 * second.
void look_again(const Network& network, const cv::Mat& picture,
                std::vector<VerifiedCandidate>& all_verified) {
    std::vector<VerifiedCandidate*> unsettled;
    std::vector<DetectedCandidate> poses;
    for (VerifiedCandidate& verified : all_verified) {
        if (verified.verifier_logit > 6 && verified.correction < 0.3F) continue;
        const PointerShape& shape = verified.shape;
        unsettled.push_back(&verified);
        poses.push_back(
            {shape.tip, shape.direction, shape.design.head_size(), false, verified.detector_logit});
    }
    std::vector<VerifiedCandidate> again = verify(network, picture, poses);
    for (size_t i = 0; i < again.size(); ++i) {
        const float mean = 0.4F * unsettled[i]->verifier_logit + 0.6F * again[i].verifier_logit;
        if (again[i].verifier_logit > unsettled[i]->verifier_logit - 2) *unsettled[i] = again[i];
        unsettled[i]->verifier_logit = mean;
    }
}

bool share_a_head(const PointerShape& a, const PointerShape& b) {
    const auto middle = [](const PointerShape& shape) {
        return shape.tip -
               shape.direction *
                   (shape.design.kind == PointerKind::asterisk ? 0 : 0.62F * shape.design.head_length);
    };
    return length_of(middle(a) - middle(b)) < 0.6F * std::max(a.design.head_size(), b.design.head_size());
}

/// The hidden Markov models vote on the kind, and a clean outline gives the tail.
void adopt_outline(ExaminedCandidate& examined) {
    if (!examined.has_clean_outline()) return;
    VerifiedCandidate& verified = examined.verified;
    PointerShape& shape = verified.shape;
    verified.kind_logits.at(size_t(examined.outline->kind)) += 1.5F;
    shape.design.kind =
        PointerKind(std::ranges::max_element(verified.kind_logits) - verified.kind_logits.begin());
    const float length = length_of(examined.outline->tail - shape.tip);
    const bool cut_short = length > (longest_traced - 0.5F) * shape.design.head_size() ||
                           length < 0.7F * length_of(shape.tail - shape.tip);
    if (shape.design.kind == examined.outline->kind && !cut_short) shape.tail = examined.outline->tail;
}

/// Same kind, and similar colour and size. Authors draw all the pointers of a figure alike, so a twin is
/// evidence.
bool look_alike(const ExaminedCandidate& a, const ExaminedCandidate& b) {
    const PointerDesign &first = a.verified.shape.design, &second = b.verified.shape.design;
    return first.kind == second.kind &&
           cv::norm(a.verified.paint.colour - b.verified.paint.colour, cv::NORM_INF) < 60 &&
           std::abs(std::log(first.head_size() / second.head_size())) < 0.3F;
}

/// How far a cue supports a kind: 1 for the same kind, 0.4 for another kind of arrow (captions often say
/// "arrow" of any), and 0 between arrows and asterisks.
float naming(const PointerCue& cue, PointerKind kind) {
    if ((cue.kind == PointerKind::asterisk) != (kind == PointerKind::asterisk)) return 0;
    return cue.kind == kind ? 1 : 0.4F;
}

}  // namespace

std::vector<ExaminedCandidate> examine(const OverlayModels& models, const cv::Mat& picture,
                                       std::vector<DetectedCandidate> candidates) {
    // To bound the time, only the best few of the low-scoring candidates are verified.
    constexpr size_t most_faint = 8, most = 48;
    const auto strong = std::ranges::count_if(
        candidates, [](const DetectedCandidate& candidate) { return candidate.logit > 0.5F; });
    candidates.resize(std::min({candidates.size(), strong + most_faint, most}));
    std::vector<VerifiedCandidate> all_verified = verify(models.verifier, picture, candidates);
    const auto is_hopeless = [](const VerifiedCandidate& verified) { return pixel_logit(verified) < -2.5F; };
    std::erase_if(all_verified, is_hopeless);
    look_again(models.verifier, picture, all_verified);
    std::erase_if(all_verified, is_hopeless);
    std::ranges::stable_sort(all_verified, std::greater(), pixel_logit);
    std::vector<ExaminedCandidate> all_examined;
    for (VerifiedCandidate& verified : all_verified) {
        if (std::ranges::any_of(all_examined, [&](const ExaminedCandidate& kept) {
                return share_a_head(kept.verified.shape, verified.shape);
            }))
            continue;
        measure_hue(picture, verified);
        trace_shaft(picture, verified);
        all_examined.push_back({verified, recognise_outline(models.boundaries, picture, verified),
                                colour_name(verified.paint.colour)});
        adopt_outline(all_examined.back());
    }
    return all_examined;
}

void gather_evidence(std::vector<ExaminedCandidate>& all_examined, cv::Size picture,
                     const std::vector<PointerCue>& cues, bool captioned) {
    for (ExaminedCandidate& examined : all_examined) {
        const PointerShape& shape = examined.verified.shape;
        const PointerKind kind = shape.design.kind;
        float named = 0, colour_named = 0, expected = 0;
        for (const PointerCue& cue : cues) {
            if (naming(cue, kind) == 0) continue;
            named = std::max(named, naming(cue, kind));
            if (cue.colour == examined.colour) colour_named = 1;
            expected += cue.count == PointerCue::several ? 100 : cue.count;
        }
        float twin = 0, stronger = 0;
        for (const ExaminedCandidate& other : all_examined) {
            const float sureness = sigmoid(pixel_logit(other.verified) - 3);
            if (&other != &examined && look_alike(examined, other)) twin = std::max(twin, sureness);
            if (&other < &examined && (other.verified.shape.design.kind == PointerKind::asterisk) ==
                                          (kind == PointerKind::asterisk))
                stronger += sureness;
        }
        // Scanners put their own marks along the edges.
        const float margin = std::min({shape.tip.x / picture.width, 1 - shape.tip.x / picture.width,
                                       shape.tip.y / picture.height, 1 - shape.tip.y / picture.height});
        examined.evidence = {1,
                             std::min(examined.verified.verifier_logit, 9.F),
                             examined.verified.detector_logit,
                             examined.outline ? std::clamp(examined.outline->score + 0.5F, 0.F, 2.F) : 0,
                             float(kind == PointerKind::arrowhead),
                             float(kind == PointerKind::asterisk),
                             twin,
                             std::clamp(2 - margin / 0.06F, 0.F, 1.F),
                             named,
                             float(captioned && named == 0),
                             colour_named,
                             named > 0 ? std::clamp(stronger + 1 - expected, 0.F, 1.F) : 0};
    }
}

}  // namespace fovea
