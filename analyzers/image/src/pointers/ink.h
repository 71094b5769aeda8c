#pragma once

#include "pointers/verifier.h"

namespace fovea {

/// Follows a straight shaft that leaves the verifier's patch, and moves the tail to its end.
void trace_shaft(const cv::Mat& picture, Sighting& sighting);

/// Marks in `ink` the pixels of an outline and of its blurred rim, `rim` wide. An empty `ink` is first given
/// `size`.
void add_ink(cv::Mat& ink, cv::Size size, const std::vector<cv::Point2f>& outline, float rim);

/// One of the names that captions use. `colour` is BGR.
std::string colour_name(const cv::Vec3f& colour);

}  // namespace fovea
