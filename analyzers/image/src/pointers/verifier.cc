#include "pointers/verifier.h"

namespace fovea {
namespace {

Sighting read_sighting(const float* output, const Patch& patch, float detector_logit) {
    using namespace verifier;
    Sighting sighting{.detector_logit = detector_logit, .verifier_logit = output[is_pointer]};
    std::copy_n(output + kinds, sighting.kind_logits.size(), sighting.kind_logits.begin());
    const auto size = [&](Output which) {
        return patch.pitch() * head_pixels * std::exp(std::clamp(output[which], -3.F, 1.6F));
    };
    PointerDesign design{
        PointerKind(std::ranges::max_element(sighting.kind_logits) - sighting.kind_logits.begin()),
        size(head_length), size(head_width), size(length), size(shaft_width)};
    design.length = std::max(design.length, design.head_length + 1);
    if (design.kind == PointerKind::curved_arrow) design.bend = std::clamp(output[bend], -3.F, 3.F);
    const cv::Point2f tip =
        patch.to_picture(patch.anchor + cv::Point2f(output[tip_x], output[tip_y]) * head_pixels);
    sighting.shape = place_pointer(design, tip, angle_of(patch.across) + output[turn]);
    sighting.correction =
        std::hypot(output[tip_x], output[tip_y], (output[head_length] + output[head_width]) / 2);
    for (int c = 0; c < 3; ++c)
        sighting.paint.colour[c] = std::clamp(128 * (output[blue + c] + 1), 0.F, 255.F);
    sighting.paint.hollow = output[hollow] > 0;
    sighting.paint.dashed = output[dashed] > 0;
    return sighting;
}

}  // namespace

Patch verifier::patch_of(const Candidate& candidate) {
    return Patch::facing(patch_size, {35, 16}, candidate.tip, candidate.direction,
                         candidate.head_size / head_pixels);
}

std::vector<Sighting> verify(const Network& network, const cv::Mat& picture,
                             const std::vector<Candidate>& candidates) {
    std::vector<Sighting> sightings;
    const int count = int(candidates.size());
    if (count == 0) return sightings;
    thread_local ForwardPass pass;
    pass.prepare(network, count, verifier::patch_size);
    for (int i = 0; i < count; ++i) fill_input(verifier::patch_of(candidates[i]).cut(picture), pass.input(i));
    pass.run();
    for (int i = 0; i < count; ++i)
        sightings.push_back(read_sighting(pass.output(i).ptr<float>(), verifier::patch_of(candidates[i]),
                                          candidates[i].logit));
    return sightings;
}

}  // namespace fovea
