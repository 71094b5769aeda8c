#include "fovea/distance.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "fovea/error.h"

namespace fovea {

float shape_distance(const Shape& a, const Shape& b) {
    const float turn = std::abs(a.orientation - b.orientation);
    const std::array differences{a.area - b.area,
                                 a.centroid.x - b.centroid.x,
                                 a.centroid.y - b.centroid.y,
                                 a.box.x0 - b.box.x0,
                                 a.box.y0 - b.box.y0,
                                 a.box.width() - b.box.width(),
                                 a.box.height() - b.box.height(),
                                 a.eccentricity - b.eccentricity,
                                 2 * std::min(turn, 1 - turn),
                                 a.major_axis - b.major_axis,
                                 a.minor_axis - b.minor_axis};
    float sum = 0;
    for (const float difference : differences) sum += difference * difference;
    return sum / differences.size();
}

float region_distance(const Descriptor& a, const Descriptor& b, const DistanceWeights& weights) {
    return weights.shape * shape_distance(a.shape, b.shape) + chi_square(a.bins, b.bins, weights);
}

float characteristic_distance(const Descriptor& whole_a, std::span<const Descriptor> regions_a,
                              const Descriptor& whole_b, std::span<const Descriptor> regions_b,
                              const DistanceWeights& global, float gamma) {
    float closest = std::numeric_limits<float>::max();
    for (const Descriptor& a : regions_a.empty() ? std::span(&whole_a, 1) : regions_a) {
        for (const Descriptor& b : regions_b.empty() ? std::span(&whole_b, 1) : regions_b) {
            closest = std::min(closest, region_distance(a, b));
        }
    }
    return closest + gamma * chi_square(whole_a.bins, whole_b.bins, global);
}

float extra_distance(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b) {
    if (a.size() != b.size() || a.empty()) {
        throw Error(fmt::format("cannot compare descriptors of {} and {} bytes", a.size(), b.size()));
    }
    std::int64_t sum = 0;
    for (size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return static_cast<float>(sum) / (255.F * 255.F * a.size());
}

}  // namespace fovea
