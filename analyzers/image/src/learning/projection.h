#pragma once

#include <opencv2/core.hpp>

namespace fovea {

/// An affine map of each row of `features`. `projection` has a row for each feature and then one of offsets,
/// and its width is a multiple of product_step. Throws CorruptError if they do not fit.
cv::Mat1f project(const cv::Mat1f& features, const cv::Mat1f& projection);

}  // namespace fovea
