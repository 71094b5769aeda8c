#pragma once

#include <opencv2/core.hpp>

#include "fovea/geometry.h"

namespace fovea {

/// The tight rectangle around a line of text, at any angle.
struct LineFrame {
    cv::Point2f origin;       ///< The top left corner, as its reader sees it.
    cv::Point2f along{1, 0};  ///< The unit vector in which it is read.
    float length = 0, height = 0;
    bool light = false;  ///< The ink is lighter than its ground.

    cv::Point2f down() const { return {-along.y, along.x}; }
    bool is_upright() const { return along.x == 1; }
    /// The stretch between two distances from its start.
    LineFrame part(float from, float to) const {
        return {origin + along * from, along, to - from, height, light};
    }
    /// The same rectangle, read from its other end.
    LineFrame turned() const {
        return {origin + along * length + down() * height, -along, length, height, light};
    }
    /// The upright box around it.
    Box box() const;

    /// Resamples it from `grey`, with light ink and at full contrast. It becomes `scale` times as long and as
    /// high, and gains `margin` pixels of its surroundings on each side.
    cv::Mat1b cut(const cv::Mat1b& grey, cv::Point2f scale, cv::Size margin) const;
};

}  // namespace fovea
