#pragma once

#include <opencv2/core.hpp>

#include "fovea/patches.h"

namespace fovea {

/// From a picture that shows `frame`. The first level has about `area` pixels, and there are at least two.
Pyramid make_pyramid(const cv::Mat1b& grey, const Box& frame, int area);

/// A level's pixels, not copied.
cv::Mat1b pixels_of(const Pyramid::Level& level);

/// An upright square, in pixels of the original image.
struct Spot {
    Point centre;
    float half_side = 0, strength = 0;
};

/// Blobs and saddles whose scale lies in the octave of one level of the pyramid. They are the peaks, over
/// place and scale, of the Hessian's determinant.
std::vector<Spot> find_blobs(const Pyramid& pyramid, size_t level);

/// The indexes of at most `count` spots: first the strongest in each of about `cells` squares of `frame`,
/// then the second strongest, and so on. Faint parts of a picture thus get their share.
std::vector<size_t> choose_evenly(const std::vector<Spot>& spots, const Box& frame, size_t cells,
                                  size_t count);

}  // namespace fovea
