#pragma once

#include <array>
#include <opencv2/core.hpp>

namespace fovea {

/// The number of pixels to which a figure is reduced for segmentation and description, over all its panels.
constexpr int working_pixels = 192 * 192;

/// A panel, reduced and in L*a*b*.
struct WorkingPicture {
    cv::Rect frame;  ///< The panel, in the pixels that it was made from.
    /// A pyramid of three levels. Each holds L* (0 to 100), a* and b*; a grey picture has L* alone.
    std::array<std::vector<cv::Mat1f>, 3> pyramid;

    const std::vector<cv::Mat1f>& lab() const { return pyramid[0]; }
    cv::Size size() const { return lab()[0].size(); }
    bool is_grey() const { return lab().size() == 1; }
};

/// Resamples the part `frame` of 8-bit BGR to about `area` pixels, with sides that are multiples of 4.
WorkingPicture make_working_picture(const cv::Mat& pixels, cv::Rect frame, int area = working_pixels);

/// L*, a* and b* of sRGB under D65, or L* alone if every pixel is grey.
std::vector<cv::Mat1f> lab_planes(const cv::Mat& bgr);

/// With the outermost pixels repeated once all round, so that a 3 x 3 filter needs no special cases.
cv::Mat1f with_margin(const cv::Mat1f& plane);

}  // namespace fovea
