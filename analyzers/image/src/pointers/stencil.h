#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <vector>

namespace fovea {

/// An antialiased mask to paint through. It is drawn at four times the picture's resolution, because OpenCV's
/// own antialiasing thickens thin lines. The centre of the first pixel is (0.5, 0.5).
class Stencil {
  public:
    /// Covers the part of a picture of `size` within `margin` of the bounds of `points`.
    Stencil(const std::vector<cv::Point2f>& points, float margin, cv::Size size);

    void fill(const std::vector<cv::Point2f>& polygon);
    void stroke(const std::vector<cv::Point2f>& path, float width, bool closed = false);
    /// Cuts a line out of what is drawn.
    void cut(cv::Point2f from, cv::Point2f to, float width);
    /// Fits `text`, in one of OpenCV's fonts, to `box`.
    void write(const std::string& text, int font, cv::Rect2f box, float stroke_width);

    /// The share of each pixel of area() that is covered, from 0 to 255.
    cv::Mat1b coverage() const;
    cv::Rect area() const { return area_; }
    /// `picture` is BGR.
    void paint(cv::Mat& picture, const cv::Scalar& colour, float opacity = 1) const;

    bool jagged = false;  ///< Paints without antialiasing.

  private:
    std::vector<cv::Point> magnified(const std::vector<cv::Point2f>& points) const;

    cv::Rect area_;
    cv::Mat1b fine_;
};

}  // namespace fovea
