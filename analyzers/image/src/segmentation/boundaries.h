#pragma once

#include "segmentation/working_picture.h"

namespace fovea {

/// How likely a boundary is at each pixel, from 0 to about 1.
struct Boundaries {
    cv::Mat1f across, down;  ///< The strength of vertical boundaries, and of horizontal ones.
    cv::Mat1f relief;        ///< At any orientation, and smoothed for the watershed.
    cv::Mat1f texture;       ///< The local mean of the finest gradient, on a log scale from 0 to 1.
};

Boundaries find_boundaries(const WorkingPicture& picture);

/// Labels the catchment basins of `relief` from 0 and returns their number.
int label_basins(const cv::Mat1f& relief, const cv::Mat1f& lightness, cv::Mat1i& labels);

}  // namespace fovea
