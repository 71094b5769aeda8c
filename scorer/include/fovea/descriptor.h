#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "fovea/vectors.h"

namespace fovea {

/// The scalar features of Kim et al. section 2, each from 0 to 1 relative to the region's panel.
struct Shape {
    float area = 1;
    Point centroid{0.5F, 0.5F};
    Box box{0, 0, 1, 1};
    float eccentricity = 0;
    float orientation = 0;                 ///< Of the major axis, in half turns, so 1 wraps to 0.
    float major_axis = 0, minor_axis = 0;  ///< Over the panel's diagonal.
};

/// Where a histogram lies among a descriptor's bins.
struct BinRange {
    int first, count;
};
constexpr BinRange lightness_bins{0, 32}, green_red_bins{32, 32}, blue_yellow_bins{64, 32};
constexpr BinRange gist_bins{96, 192}, phog_bins{288, 168};
constexpr int descriptor_bins = 456;

/// What a region, a panel or a whole figure looks like.
struct Descriptor {
    Shape shape;
    /// Five histograms. A bin that holds the share p of its histogram is stored as 255 sqrt(p).
    std::array<std::uint8_t, descriptor_bins> bins{};
    /// A learned embedding. Those of pictures compare with each other, and so do those of regions. Its model
    /// stands for the whole descriptor.
    Vector signature;
    /// The optional descriptors of You et al. sections 2 and 3.3, by name.
    std::map<std::string, std::vector<std::uint8_t>> extras;

    /// Normalises `weights`, which has `range.count` non-negative entries, and stores it.
    void set_histogram(BinRange range, std::span<const float> weights);
};

}  // namespace fovea
