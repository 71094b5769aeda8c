#include "pointers/evidence.h"

#include "pointers/ink.h"
#include "pointers/trace_boundaries.h"

namespace fovea {
namespace {

float pixel_logit(const Sighting& sighting) {
    return sighting.verifier_logit + 0.4F * sighting.detector_logit;
}

/// Looks again, from the pose that the first look gave, at whatever is neither hopeless nor settled.
void look_again(const Network& network, const cv::Mat& picture, std::vector<Sighting>& sightings) {
    std::vector<Sighting*> unsettled;
    std::vector<Candidate> poses;
    for (Sighting& sighting : sightings) {
        if (sighting.verifier_logit > 6 && sighting.correction < 0.3F) continue;
        const PointerShape& shape = sighting.shape;
        unsettled.push_back(&sighting);
        poses.push_back(
            {shape.tip, shape.direction, shape.design.head_size(), false, sighting.detector_logit});
    }
    std::vector<Sighting> again = verify(network, picture, poses);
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
void adopt_outline(Suspect& suspect) {
    if (!suspect.has_clean_outline()) return;
    Sighting& sighting = suspect.sighting;
    PointerShape& shape = sighting.shape;
    sighting.kind_logits.at(size_t(suspect.outline->kind)) += 1.5F;
    shape.design.kind =
        PointerKind(std::ranges::max_element(sighting.kind_logits) - sighting.kind_logits.begin());
    const float length = length_of(suspect.outline->tail - shape.tip);
    const bool cut_short = length > (longest_traced - 0.5F) * shape.design.head_size() ||
                           length < 0.7F * length_of(shape.tail - shape.tip);
    if (shape.design.kind == suspect.outline->kind && !cut_short) shape.tail = suspect.outline->tail;
}

/// Authors draw all the pointers of a figure alike.
bool look_alike(const Suspect& a, const Suspect& b) {
    const PointerDesign &first = a.sighting.shape.design, &second = b.sighting.shape.design;
    return first.kind == second.kind &&
           cv::norm(a.sighting.paint.colour - b.sighting.paint.colour, cv::NORM_INF) < 60 &&
           std::abs(std::log(first.head_size() / second.head_size())) < 0.3F;
}

/// Captions often say "arrow" of an arrowhead or a curved arrow.
float naming(const PointerCue& cue, PointerKind kind) {
    if ((cue.kind == PointerKind::asterisk) != (kind == PointerKind::asterisk)) return 0;
    return cue.kind == kind ? 1 : 0.4F;
}

}  // namespace

std::vector<Suspect> examine(const OverlayModels& models, const cv::Mat& picture,
                             std::vector<Candidate> candidates) {
    // Faint candidates are worth the time only while there are few strong ones.
    constexpr size_t most_faint = 8, most = 48;
    const auto strong =
        std::ranges::count_if(candidates, [](const Candidate& candidate) { return candidate.logit > 0.5F; });
    candidates.resize(std::min({candidates.size(), strong + most_faint, most}));
    std::vector<Sighting> sightings = verify(models.verifier, picture, candidates);
    const auto is_hopeless = [](const Sighting& sighting) { return pixel_logit(sighting) < -2.5F; };
    std::erase_if(sightings, is_hopeless);
    look_again(models.verifier, picture, sightings);
    std::erase_if(sightings, is_hopeless);
    std::ranges::stable_sort(sightings, std::greater(), pixel_logit);
    std::vector<Suspect> suspects;
    for (Sighting& sighting : sightings) {
        if (std::ranges::any_of(suspects, [&](const Suspect& kept) {
                return share_a_head(kept.sighting.shape, sighting.shape);
            }))
            continue;
        measure_hue(picture, sighting);
        trace_shaft(picture, sighting);
        suspects.push_back({sighting, recognise_outline(models.boundaries, picture, sighting),
                            colour_name(sighting.paint.colour)});
        adopt_outline(suspects.back());
    }
    return suspects;
}

void gather_evidence(std::vector<Suspect>& suspects, cv::Size picture, const std::vector<PointerCue>& cues,
                     bool captioned) {
    for (Suspect& suspect : suspects) {
        const PointerShape& shape = suspect.sighting.shape;
        const PointerKind kind = shape.design.kind;
        float named = 0, colour_named = 0, expected = 0;
        for (const PointerCue& cue : cues) {
            if (naming(cue, kind) == 0) continue;
            named = std::max(named, naming(cue, kind));
            if (cue.colour == suspect.colour) colour_named = 1;
            expected += cue.count == PointerCue::several ? 100 : cue.count;
        }
        float twin = 0, stronger = 0;
        for (const Suspect& other : suspects) {
            const float sureness = sigmoid(pixel_logit(other.sighting) - 3);
            if (&other != &suspect && look_alike(suspect, other)) twin = std::max(twin, sureness);
            if (&other < &suspect && (other.sighting.shape.design.kind == PointerKind::asterisk) ==
                                         (kind == PointerKind::asterisk))
                stronger += sureness;
        }
        // Scanners put their own marks along the edges.
        const float margin = std::min({shape.tip.x / picture.width, 1 - shape.tip.x / picture.width,
                                       shape.tip.y / picture.height, 1 - shape.tip.y / picture.height});
        suspect.evidence = {1,
                            std::min(suspect.sighting.verifier_logit, 9.F),
                            suspect.sighting.detector_logit,
                            suspect.outline ? std::clamp(suspect.outline->score + 0.5F, 0.F, 2.F) : 0,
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
