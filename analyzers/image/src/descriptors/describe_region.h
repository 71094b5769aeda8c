#pragma once

#include "descriptors/responses.h"
#include "fovea/descriptor.h"
#include "segmentation/hierarchy.h"

namespace fovea {

/// A region of a working picture.
struct Footprint {
    cv::Rect2f box;
    Moments moments;
    cv::Mat1b mask;  ///< The picture's size. Empty for a region that fills its box.

    /// The part of `box` in the picture, grown to 2 pixels a side if need be. It is in the pixels of the
    /// frame.
    static Footprint of_box(const WorkingPicture& picture, const Box& box);
    static Footprint of_segment(const Hierarchy& hierarchy, int segment);
    /// `mask` has at least one pixel set.
    static Footprint of_mask(const cv::Mat1b& mask);
};

Shape shape_of(const Footprint& footprint, cv::Size size);

/// The shape and the five histograms, without a signature.
Descriptor describe_region(const WorkingPicture& picture, const Responses& responses,
                           const Footprint& footprint);

inline Box to_box(const cv::Rect2f& rect) {
    return {rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

/// The pixels that `box` touches, within a picture of `size`. At least one.
cv::Rect covering_rect(const Box& box, cv::Size size);

}  // namespace fovea
