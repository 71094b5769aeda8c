#include "fovea/descriptor.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "fovea/error.h"

namespace fovea {
namespace {

void require_size(std::span<const float> values, size_t size) {
    if (values.size() != size) throw Error(fmt::format("{} values where {} are needed", values.size(), size));
}

}  // namespace

void Descriptor::set_histogram(BinRange range, std::span<const float> weights) {
    require_size(weights, range.count);
    const float total = std::reduce(weights.begin(), weights.end());
    const float scale = total > 0 ? 255 * 255 / total : 0;
    for (int i = 0; i < range.count; ++i) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround does not vectorise.
        bins[range.first + i] = static_cast<std::uint8_t>(std::sqrt(weights[i] * scale) + 0.5F);
    }
}

void Descriptor::set_signature(std::span<const float> direction) {
    require_size(direction, signature.size());
    const float length =
        std::sqrt(std::inner_product(direction.begin(), direction.end(), direction.begin(), 0.F));
    const float scale = length > 0 ? signature_scale / length : 0;
    for (size_t i = 0; i < signature.size(); ++i) {
        signature[i] = static_cast<std::int8_t>(std::lrint(std::clamp(direction[i] * scale, -127.F, 127.F)));
    }
}

}  // namespace fovea
