#pragma once

#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>

namespace fovea {

/// Seeded random choices, the same on every platform.
struct Chance : cv::RNG {
    using cv::RNG::RNG;

    bool happens(float probability) { return uniform(0.F, 1.F) < probability; }
    /// Uniform in the logarithm.
    float scale(float low, float high) { return low * std::pow(high / low, uniform(0.F, 1.F)); }
    float angle() { return uniform(-std::numbers::pi_v<float>, std::numbers::pi_v<float>); }
    float normal(float deviation) { return float(gaussian(deviation)); }
    cv::Point2f point_in(cv::Size size) {
        return {uniform(0.F, float(size.width)), uniform(0.F, float(size.height))};
    }
    template <class Range>
    const auto& among(const Range& range) {
        return range[uniform(0, int(std::size(range)))];
    }
};

}  // namespace fovea
