#pragma once

#include <opencv2/core.hpp>

namespace fovea {

/// The part of 8-bit BGR inside its plain black or white borders.
cv::Rect content_box(const cv::Mat& pixels);

}  // namespace fovea
