#include "fovea/vectors.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "fovea/bytes.h"

namespace fovea {

ModelId model_id(std::string_view name) {
    return static_cast<ModelId>(hash_bytes(name));
}

Vector quantise(ModelId model, std::span<const float> direction) {
    // Keeps a product of two vectors within 32 bits.
    constexpr size_t longest = 65'536;
    if (direction.size() > longest)
        throw RequestError(
            fmt::format("a vector has {} numbers, over the limit of {}", direction.size(), longest));
    const float norm =
        std::sqrt(std::inner_product(direction.begin(), direction.end(), direction.begin(), 0.F));
    if (!std::isfinite(norm)) throw RequestError("a vector has a coordinate that is not a finite number");
    Vector vector{model, 1, std::vector<std::int8_t>(direction.size())};
    if (norm == 0) return vector;
    float largest = 0;
    for (const float coordinate : direction) largest = std::max(largest, std::abs(coordinate));
    vector.scale = std::min(25 * std::sqrt(static_cast<float>(direction.size())), 127 * norm / largest);
    const float factor = vector.scale / norm;
    for (size_t i = 0; i < direction.size(); ++i)
        vector.values[i] = static_cast<std::int8_t>(std::lrint(direction[i] * factor));
    return vector;
}

}  // namespace fovea
