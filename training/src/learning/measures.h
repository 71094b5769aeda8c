#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace fovea {

/// The chance that a relevant item scores above an irrelevant one, ties counting half.
double roc_area(std::vector<std::pair<float, bool>> scored);

/// The mean cosine between a figure's topics and those of the five others that are most similar to it.
/// `similarities` is square, and `topics` has a row for each figure.
double neighbour_agreement(const cv::Mat1f& similarities, const cv::Mat1f& topics);

/// The cosine of each pair of rows.
cv::Mat1f cosines(const cv::Mat1f& rows);

}  // namespace fovea
