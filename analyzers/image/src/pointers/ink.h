#pragma once

#include "pointers/verifier.h"

namespace fovea {

/// Follows a straight shaft that leaves the verifier's patch, and moves the tail to its end.
void trace_shaft(const cv::Mat& picture, VerifiedCandidate& verified);

/// Takes a coloured pointer's hue from its own pixels, since the verifier's is rough.
void measure_hue(const cv::Mat& picture, VerifiedCandidate& verified);

/// Marks in `ink` the pixels of an outline and of its blurred rim, `rim` wide. An empty `ink` is first given
/// `size`.
void add_ink(cv::Mat& ink, cv::Size size, const std::vector<cv::Point2f>& outline, float rim);

/// How far a BGR colour is from grey, from 0 to 255.
inline float saturation_of(const cv::Vec3f& colour) {
    return std::max({colour[0], colour[1], colour[2]}) - std::min({colour[0], colour[1], colour[2]});
}
/// Ink is white, grey or black below this.
constexpr float least_saturation = 45;

/// One of the names that captions use. `colour` is BGR.
std::string colour_name(const cv::Vec3f& colour);

}  // namespace fovea
