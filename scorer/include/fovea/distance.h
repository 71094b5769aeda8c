#pragma once

#include <cstdint>
#include <span>

#include "fovea/descriptor.h"

namespace fovea {

/// The weights of Kim et al. equation 3. The defaults are the paper's.
struct DistanceWeights {
    float shape = 1;         ///< Shared equally by the scalar features.
    float colour = 1.F / 3;  ///< For each of L*, a* and b*.
    float gist = 1;
    float phog = 1;
};

constexpr DistanceWeights lab_only{0, 1.F / 3, 0, 0}, gist_only{0, 0, 1, 0}, phog_only{0, 0, 0, 1};

using Bins = std::span<const std::uint8_t, descriptor_bins>;

/// Equation 1: the mean squared difference of the eleven scalar features, with orientation wrapped.
float shape_distance(const Shape& a, const Shape& b);

/// Equation 2, summed over the five histograms with `weights`. Each histogram gives 0 to 1, within 0.01
/// of the value before its bins were quantised.
float chi_square(Bins a, Bins b, const DistanceWeights& weights);

/// Equation 3.
float region_distance(const Descriptor& a, const Descriptor& b, const DistanceWeights& weights = {});

/// Equation 4 with `global` = gist_only, equation 5 with phog_only: the distance of the closest pair of
/// characteristic regions, plus gamma times that of the whole pictures. A picture with no characteristic
/// region uses its whole descriptor as one.
float characteristic_distance(const Descriptor& whole_a, std::span<const Descriptor> regions_a,
                              const Descriptor& whole_b, std::span<const Descriptor> regions_b,
                              const DistanceWeights& global, float gamma = 1);

/// The mean squared difference of two optional descriptors, from 0 to 1. Throws Error if their sizes differ.
float extra_distance(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b);

/// Turns a distance into a weight that falls from 1 towards 0.
inline double distance_to_similarity(double distance) {
    return 1 / (1 + distance);
}

}  // namespace fovea
