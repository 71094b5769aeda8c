#pragma once

#include "pointers/detector.h"
#include "pointers/patch.h"

namespace fovea {

/// How a pointer is painted.
struct Paint {
    cv::Vec3f colour;  ///< BGR
    bool hollow = false, dashed = false;
};

/// A pointer candidate at its second step: the shape, paint and score that the verifier gives it.
struct VerifiedCandidate {
    PointerShape shape;
    Paint paint;
    float detector_logit = 0, verifier_logit = 0;
    float correction = 0;  ///< How far it moved the tip and changed the size, in head sizes.
    std::array<float, pointer_kind_names.size()> kind_logits{};
};

/// The verifier looks at a candidate turned to point right and scaled to a standard head, so it need
/// learn neither rotation nor size.
namespace verifier {

const cv::Size patch_size(48, 32);
constexpr float head_pixels = 9;
/// Positions and lengths are in units of PointerDesign::head_size, and sizes are logarithms.
enum Output {
    is_pointer,
    tip_x,
    tip_y,
    turn,
    head_length,
    head_width,
    shaft_width,
    length,
    bend,
    hollow,
    dashed,
    blue,
    green,
    red,
    kinds
};
/// A shaft longer than this many head sizes leaves the patch.
constexpr float longest_seen = 4;

Patch patch_of(const DetectedCandidate& candidate);

}  // namespace verifier

std::vector<VerifiedCandidate> verify(const Network& network, const cv::Mat& picture,
                                      const std::vector<DetectedCandidate>& candidates);

}  // namespace fovea
