#include "fovea/descriptor.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "fovea/error.h"

namespace fovea {

void Descriptor::set_histogram(BinRange range, std::span<const float> weights) {
    if (std::ssize(weights) != range.count)
        throw Error(fmt::format("{} values where {} are needed", weights.size(), range.count));
    const float total = std::reduce(weights.begin(), weights.end());
    const float scale = total > 0 ? 255 * 255 / total : 0;
    for (int i = 0; i < range.count; ++i) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround does not vectorise.
        bins[range.first + i] = static_cast<std::uint8_t>(std::sqrt(weights[i] * scale) + 0.5F);
    }
}

}  // namespace fovea
