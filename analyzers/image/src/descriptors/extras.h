#pragma once

#include <cstdint>
#include <opencv2/core.hpp>
#include <span>
#include <string>
#include <vector>

#include "descriptors/responses.h"

/// The further descriptors of You et al. sections 2 and 3.3. Each is bytes between which the squared
/// Euclidean distance is the one to use: histograms are stored as square roots, which makes it Hellinger's.

namespace fovea {

using ExtraBytes = std::vector<std::uint8_t>;

/// The descriptor called `name` of a region, given as its own 8-bit BGR pixels and as a box in working
/// pixels. Throws Error for an unknown name.
ExtraBytes extra_descriptor(const std::string& name, const cv::Mat& bgr, const Responses& responses,
                            cv::Rect2f box);

/// The functions below take the region resampled to a square of this side.
constexpr int extras_side = 128;

ExtraBytes colour_layout(const cv::Mat& bgr);
ExtraBytes dominant_colours(const cv::Mat& bgr);
ExtraBytes edge_histogram(const cv::Mat& bgr);
ExtraBytes cedd(const cv::Mat& bgr);
ExtraBytes gabor_texture(const cv::Mat& bgr);
ExtraBytes wavelet_texture(const cv::Mat& bgr);

/// 255 times the square root of each count over `total`.
inline ExtraBytes root_shares(std::span<const float> counts, float total) {
    ExtraBytes bytes(counts.size());
    for (size_t i = 0; i < counts.size(); ++i)
        bytes[i] = cv::saturate_cast<uchar>(255 * std::sqrt(counts[i] / total));
    return bytes;
}

}  // namespace fovea
