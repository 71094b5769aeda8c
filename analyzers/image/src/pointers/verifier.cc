#include "pointers/verifier.h"

namespace fovea {
namespace {

VerifiedCandidate read_sighting(const float* output, const Patch& patch, float detector_logit) {
    using namespace verifier;
    VerifiedCandidate verified{.detector_logit = detector_logit, .verifier_logit = output[is_pointer]};
    std::copy_n(output + kinds, verified.kind_logits.size(), verified.kind_logits.begin());
    const auto size = [&](Output which) {
        return patch.pitch() * head_pixels * std::exp(std::clamp(output[which], -3.F, 1.6F));
    };
    PointerDesign design{
        PointerKind(std::ranges::max_element(verified.kind_logits) - verified.kind_logits.begin()),
        size(head_length), size(head_width), size(length), size(shaft_width)};
    design.length = std::max(design.length, design.head_length + 1);
    if (design.kind == PointerKind::curved_arrow) design.bend = std::clamp(output[bend], -3.F, 3.F);
    const cv::Point2f tip =
        patch.to_picture(patch.anchor + cv::Point2f(output[tip_x], output[tip_y]) * head_pixels);
    verified.shape = place_pointer(design, tip, angle_of(patch.across) + output[turn]);
    verified.correction =
        std::hypot(output[tip_x], output[tip_y], (output[head_length] + output[head_width]) / 2);
    for (int c = 0; c < 3; ++c)
        verified.paint.colour[c] = std::clamp(128 * (output[blue + c] + 1), 0.F, 255.F);
    verified.paint.hollow = output[hollow] > 0;
    verified.paint.dashed = output[dashed] > 0;
    return verified;
}

}  // namespace

Patch verifier::patch_of(const DetectedCandidate& candidate) {
    return Patch::facing(patch_size, {35, 16}, candidate.tip, candidate.direction,
                         candidate.head_size / head_pixels);
}

std::vector<VerifiedCandidate> verify(const Network& network, const cv::Mat& picture,
                                      const std::vector<DetectedCandidate>& candidates) {
    std::vector<VerifiedCandidate> all_verified;
    const int count = int(candidates.size());
    if (count == 0) return all_verified;
    thread_local ForwardPass pass;
    pass.prepare(network, count, verifier::patch_size);
    for (int i = 0; i < count; ++i) fill_input(verifier::patch_of(candidates[i]).cut(picture), pass.input(i));
    pass.run();
    for (int i = 0; i < count; ++i)
        all_verified.push_back(read_sighting(pass.output(i).ptr<float>(), verifier::patch_of(candidates[i]),
                                             candidates[i].logit));
    return all_verified;
}

}  // namespace fovea
