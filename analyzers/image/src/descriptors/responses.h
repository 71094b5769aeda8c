#pragma once

#include <array>
#include <memory>
#include <vector>

#include "segmentation/working_picture.h"

namespace fovea {

/// A panel's filter responses as an integral image, so that their mean over any box takes constant time.
class Responses {
  public:
    /// Where each kind of response starts: oriented energy at 3 scales by 4 orientations, gradient magnitude
    /// in 8 orientation bins, membership of 8 overlapping ranges of lightness, and L*, a* and b* over 100.
    static constexpr int energy = 0, gradient = 12, tone = 20, colour = 28, channels = 32;
    using Means = std::array<float, channels>;

    explicit Responses(const WorkingPicture& picture);

    /// The means over each cell of a `side` x `side` grid on `box`, row by row. The box is in working pixels,
    /// and what lies outside the picture counts as 0.
    std::vector<Means> grid(cv::Rect2f box, int side) const;

  private:
    Means integral_at(float x, float y) const;

    cv::Size cells_;  ///< Each has 2 x 2 pixels.
    std::unique_ptr<Means[]> sums_;
};

}  // namespace fovea
