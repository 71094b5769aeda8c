#pragma once

#include <opencv2/core.hpp>

namespace fovea {

/// A mask of the size of `bgr`, set on what stands out inside `box`, or on all of the box if nothing does.
cv::Mat1b foreground_of(const cv::Mat& bgr, cv::Rect box);

}  // namespace fovea
