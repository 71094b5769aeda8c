#pragma once

#include <opencv2/imgproc.hpp>

#include "pointers/boundary_model.h"

namespace fovea::test {

inline const cv::Scalar white = cv::Scalar::all(255), black = cv::Scalar::all(0);

inline cv::Mat tissue(cv::Size size = {560, 480}) {
    cv::Mat coarse(size / 16 + cv::Size(1, 1), CV_8U), picture;
    cv::RNG(3).fill(coarse, cv::RNG::NORMAL, 110, 8);
    cv::resize(coarse, picture, size, 0, 0, cv::INTER_CUBIC);
    cv::cvtColor(picture, picture, cv::COLOR_GRAY2BGR);
    return picture;
}

/// Turns a polygon whose tip is at the origin, and moves it to `tip`.
inline Boundary turned(Boundary polygon, float angle, cv::Point2f tip) {
    for (cv::Point2f& p : polygon)
        p = tip + unit_vector(angle) * p.x + perpendicular(unit_vector(angle)) * p.y;
    return polygon;
}

inline void fill(cv::Mat& picture, const Boundary& polygon, const cv::Scalar& colour) {
    cv::fillPoly(picture, std::vector{std::vector<cv::Point>(polygon.begin(), polygon.end())}, colour,
                 cv::LINE_AA);
}

inline const Boundary block_arrow{{0, 0}, {-18, -12}, {-18, -5}, {-50, -5}, {-50, 5}, {-18, 5}, {-18, 12}};

}  // namespace fovea::test
