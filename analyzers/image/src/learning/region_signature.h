#pragma once

#include "descriptors/responses.h"

namespace fovea {

/// One row: how a region's middle, its box and its surround look, and where it lies in `content`, the picture
/// without its plain borders. Both boxes are in working pixels.
cv::Mat1f region_features(const Responses& responses, cv::Rect2f box, cv::Rect2f content);

/// Those features under the shipped projection.
cv::Mat1f region_signature(const Responses& responses, cv::Rect2f box, cv::Rect2f content);

}  // namespace fovea
