#pragma once

#include <opencv2/core.hpp>

namespace fovea {

/// Whether `box` is drawn round a picture or a panel, not round a detail of one: beside each of its sides
/// runs a plain margin, or the edge of the image.
bool frames_a_picture(const cv::Mat& bgr, cv::Rect box);

}  // namespace fovea
