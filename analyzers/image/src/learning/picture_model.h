#pragma once

#include "learning/panel_types.h"
#include "network/quantised_layer.h"

namespace fovea {

/// What one pass of the picture network gives.
struct PictureReading {
    TypeScores types{};            ///< Probabilities.
    cv::Mat1f signature;           ///< One row, of length 1.
    std::vector<FeatureMap> maps;  ///< Each covers the whole picture.
};

/// From 8-bit BGR that is all content, of any size and shape. Thread-safe.
PictureReading read_picture(const cv::Mat& bgr);

/// One row. `box` is in shares of the picture's width and height, and may reach outside it. `shape` is empty
/// for a region that fills its box; otherwise it covers the box, and is set where the region is.
cv::Mat1f region_signature(const PictureReading& reading, cv::Rect2f box, const cv::Mat1b& shape = {});

/// The mean of the last feature map over the same, which says more of what is there and less of where.
cv::Mat1f window_signature(const PictureReading& reading, cv::Rect2f box, const cv::Mat1b& shape = {});

/// Names the network and the projections of its features.
std::string picture_model_digest();

}  // namespace fovea
