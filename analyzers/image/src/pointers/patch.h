#pragma once

#include <opencv2/core.hpp>

#include "pointers/pointer_shapes.h"

namespace fovea {

/// A turned and scaled window on a picture. In both, the centre of the first pixel is (0.5, 0.5).
struct Patch {
    cv::Size size;
    cv::Point2f anchor;  ///< The point of the patch that shows `origin`.
    cv::Point2f origin;
    cv::Point2f across, down;  ///< One pixel of the patch, along each of its axes, in the picture.

    /// A patch whose x axis runs along `direction`, with pixels `pitch` wide.
    static Patch facing(cv::Size size, cv::Point2f anchor, cv::Point2f origin, cv::Point2f direction,
                        float pitch) {
        return {size, anchor, origin, direction * pitch, perpendicular(direction) * pitch};
    }

    float pitch() const { return length_of(across); }
    cv::Point2f to_picture(cv::Point2f p) const {
        return origin + across * (p.x - anchor.x) + down * (p.y - anchor.y);
    }
    cv::Point2f to_patch(cv::Point2f p) const {
        return anchor + cv::Point2f((p - origin).dot(across) / across.dot(across),
                                    (p - origin).dot(down) / down.dot(down));
    }
    /// Samples the picture without aliasing. Its edge is repeated outward.
    cv::Mat cut(const cv::Mat& picture) const;
};

/// One channel if an 8-bit picture is grey, as most figures are, and otherwise the picture itself.
cv::Mat grey_if_possible(const cv::Mat& picture);

/// The nearest pixel of an 8-bit grey or BGR picture, as BGR.
cv::Vec3f colour_at(const cv::Mat& picture, cv::Point2f point);

}  // namespace fovea
