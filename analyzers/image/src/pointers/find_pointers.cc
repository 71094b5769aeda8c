#include "pointers/find_pointers.h"

#include "embedded/pointer_detector_net.h"
#include "embedded/pointer_verifier_net.h"
#include "fovea/pointer_cues.h"
#include "pointers/ink.h"

namespace fovea {

Overlays find_pointers(const cv::Mat& picture, const Figure& figure) {
    static const Network detector = Network::parse(embedded::pointer_detector_net());
    static const Network verifier = Network::parse(embedded::pointer_verifier_net());
    std::vector<Candidate> candidates = detect(detector, picture, -1).pointers;
    candidates.resize(std::min<size_t>(candidates.size(), 16));
    std::vector<Sighting> sightings = verify(verifier, picture, candidates);
    std::ranges::stable_sort(sightings, std::greater(), &Sighting::verifier_logit);
    const std::vector<PointerCue> cues = find_pointer_cues(figure);
    Overlays overlays;
    std::vector<PointerLook> looks;
    for (Sighting& sighting : sightings) {
        const PointerShape& shape = sighting.shape;
        const float logit = sighting.verifier_logit + sighting.detector_logit - (cues.empty() ? 3 : 1);
        const cv::Point2f head = shape.tip - shape.direction * (shape.design.head_length / 2);
        if (logit < 0 || (!overlays.ink.empty() && colour_at(overlays.ink, head)[0] > 0)) continue;
        trace_shaft(picture, sighting);
        Pointer pointer{
            shape.design.kind, from_cv(shape.tip), {}, sigmoid(logit), colour_name(sighting.paint.colour)};
        if (pointer.kind != PointerKind::asterisk) pointer.tail = from_cv(shape.tail);
        const float half = 0.05F * std::max(picture.cols, picture.rows);
        const cv::Point2f middle = shape.tip + shape.direction * (pointer.tail ? 0.8F * half : 0);
        pointer.roi.box = intersection({middle.x - half, middle.y - half, middle.x + half, middle.y + half},
                                       {0, 0, float(picture.cols), float(picture.rows)});
        overlays.pointers.push_back(pointer);
        looks.push_back(
            {shape.design.length, shape.design.shaft_width, sighting.paint.hollow, sighting.paint.dashed});
        if (overlays.ink.empty()) overlays.ink = cv::Mat::zeros(picture.size(), CV_8U);
        add_ink(overlays.ink, shape.outline, 2 + 0.1F * shape.design.head_size());
    }
    link_pointer_cues(cues, looks, overlays.pointers);
    return overlays;
}

std::string pointer_model_id() {
    return std::string(embedded::pointer_detector_net_digest().substr(0, 8)) +=
           embedded::pointer_verifier_net_digest().substr(0, 8);
}

}  // namespace fovea
