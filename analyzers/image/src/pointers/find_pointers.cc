#include "pointers/find_pointers.h"

#include <fmt/format.h>

#include "embedded/pointer_boundaries_bin.h"
#include "embedded/pointer_decision_txt.h"
#include "embedded/pointer_detector_net.h"
#include "embedded/pointer_verifier_net.h"
#include "fovea/bytes.h"
#include "fovea/plain_text.h"
#include "pointers/evidence.h"
#include "pointers/ink.h"
#include "pointers/patch.h"
#include "words/short_labels.h"
#include "words/skimmer.h"

namespace fovea {
namespace {

void add_pointer(Overlays& overlays, const ExaminedCandidate& examined, float logit, cv::Size size) {
    const PointerShape& shape = examined.verified.shape;
    const auto within = [&](cv::Point2f p) {
        return Point{std::clamp<float>(p.x, 0, size.width), std::clamp<float>(p.y, 0, size.height)};
    };
    Pointer pointer{shape.design.kind, within(shape.tip), {}, sigmoid(logit), examined.colour};
    if (pointer.kind != PointerKind::asterisk) pointer.tail = within(shape.tail);
    overlays.pointers.push_back(pointer);
    overlays.headings.push_back(pointer.tail ? shape.direction : cv::Point2f());
    const float rim = 1.5F + 0.1F * shape.design.head_size();
    if (examined.has_clean_outline()) add_ink(overlays.ink, size, examined.outline->boundary, rim);
    // The verifier knows a curved shaft's course only roughly.
    if (!examined.has_clean_outline() || pointer.kind != PointerKind::curved_arrow)
        add_ink(overlays.ink, size, shape.outline, rim);
}

}  // namespace

const OverlayModels& OverlayModels::shipped() {
    static const OverlayModels models{Network::parse(embedded::pointer_detector_net()),
                                      Network::parse(embedded::pointer_verifier_net()),
                                      BoundaryModel::parse(embedded::pointer_boundaries_bin()),
                                      Logistic::parse(embedded::pointer_decision_txt())};
    return models;
}

Overlays find_pointers(const cv::Mat& picture, const Figure& figure, const std::vector<cv::Rect>& frames) {
    return find_pointers(OverlayModels::shipped(), grey_if_possible(picture), figure, {picture, frames});
}

Overlays find_pointers(const OverlayModels& models, const cv::Mat& picture, const Figure& figure,
                       PointedPanels panels) {
    Detections found = find_candidates(models, picture, panels.close_ups());
    const std::vector<PointerCue> cues = find_pointer_cues(figure);
    std::vector<ExaminedCandidate> all_examined = examine(models, picture, found.pointers);
    gather_evidence(all_examined, picture.size(), cues, !figure.caption.empty());
    const bool names_arrows =
        std::ranges::any_of(cues, [](const PointerCue& cue) { return cue.kind != PointerKind::asterisk; });
    Overlays overlays;
    std::vector<PointerLook> looks;
    for (const ExaminedCandidate& examined : all_examined) {
        const float logit = models.decision.logit(examined.evidence);
        const bool is_arrow = examined.verified.shape.design.kind != PointerKind::asterisk;
        if (logit < 0 || !panels.accepts(examined.verified.shape.tip, is_arrow && names_arrows)) continue;
        add_pointer(overlays, examined, logit, picture.size());
        const auto& [shape, paint] = std::tie(examined.verified.shape, examined.verified.paint);
        looks.push_back(
            {length_of(shape.tip - shape.tail), shape.design.shaft_width, paint.hollow, paint.dashed});
    }
    link_pointer_cues(cues, looks, overlays.pointers);
    std::vector<cv::Rect2f> labels;
    for (const auto& [box, logit] : found.labels) {
        const bool is_pointer =
            !overlays.ink.empty() && colour_at(overlays.ink, (box.tl() + box.br()) / 2)[0] > 0;
        if (logit >= -0.5F && !is_pointer) labels.push_back(box);
    }
    overlays.letters = read_short_labels(picture, labels);
    for (const auto& [text, box] : overlays.letters)
        add_ink(overlays.ink, picture.size(),
                {{box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}},
                1 + 0.2F * box.height());
    // Other labels are erased but not kept: they could be a patient's initials, or part of a name or date.
    std::erase_if(overlays.letters,
                  [](const Letter& letter) { return letter.text.size() > 1 || !is_letter(letter.text[0]); });
    return overlays;
}

std::string pointer_models_digest() {
    const std::string digests = fmt::format(
        "{}{}{}{}{}", embedded::pointer_detector_net_digest(), embedded::pointer_verifier_net_digest(),
        skimmer_digest(), embedded::pointer_boundaries_bin_digest(), embedded::pointer_decision_txt_digest());
    return short_digest(digests);
}

}  // namespace fovea
