#pragma once

#include <opencv2/core.hpp>
#include <span>

#include "fovea/analysis.h"

namespace fovea {

constexpr int longest_label = 3;

/// Those of the first 16 `boxes` that hold an upright label of one to three Latin letters or digits, such as
/// "A", "LV" or "T12". `picture` is 8-bit grey or BGR.
std::vector<Letter> read_short_labels(const cv::Mat& picture, std::span<const cv::Rect2f> boxes);

}  // namespace fovea
