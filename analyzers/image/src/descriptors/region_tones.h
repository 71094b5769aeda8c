#pragma once

#include <opencv2/core.hpp>

#include "fovea/descriptor.h"

namespace fovea {

/// A region's learned signature, followed by 16 numbers for the tones of exactly its pixels. The network sees
/// far round a region, so alone it hardly tells two shapes in one box apart.
cv::Mat1f with_tones(const cv::Mat1f& learned, const Descriptor& region);

}  // namespace fovea
