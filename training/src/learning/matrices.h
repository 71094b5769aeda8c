#pragma once

#include <opencv2/core.hpp>

namespace fovea {

/// The product of a' and b.
cv::Mat1f cross_product(const cv::Mat1f& a, const cv::Mat1f& b);
cv::Mat1f matrix_product(const cv::Mat1f& a, const cv::Mat1f& b);

cv::Mat1f column_means(const cv::Mat1f& rows);
cv::Mat1f centred(const cv::Mat1f& rows, const cv::Mat1f& mean);
/// Rows of zeros stay so.
cv::Mat1f unit_rows(const cv::Mat1f& rows);

struct Axes {
    cv::Mat1f directions;          ///< A column each.
    std::vector<float> variances;  ///< Falling.
};

/// The `count` leading eigenvectors.
Axes leading_axes(const cv::Mat1f& covariance, int count);

/// Each direction times (its variance + `floor`) to `power`. A power of -0.5 whitens.
cv::Mat1f scaled_directions(const Axes& axes, float power, float floor = 0);

/// Turns the columns by a fixed random rotation. That keeps every dot product, and spreads a signature's
/// length over all of its bytes so that none overflows.
cv::Mat1f spread_evenly(const cv::Mat1f& directions);

/// A W for which W' gram W = I.
cv::Mat1f inverse_root(const cv::Mat1f& gram);

/// The X for which (gram + damping I) X = targets: the heart of ridge regression.
cv::Mat1f solve_damped(const cv::Mat1f& gram, float damping, const cv::Mat1f& targets);

}  // namespace fovea
