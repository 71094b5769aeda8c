#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fovea/geometry.h"

namespace fovea {

/// A hash of a model's name. Vectors of different models are never compared.
using ModelId = std::uint32_t;
ModelId model_id(std::string_view name);

/// A unit vector of any length, in 8 bits: coordinate i is values[i] / scale.
struct Vector {
    ModelId model = 0;
    float scale = 1;
    std::vector<std::int8_t> values;

    bool operator==(const Vector&) const = default;
};

/// Normalises `direction` and rounds it, with scale = min(25 sqrt(length), 127 / the largest coordinate).
/// Throws RequestError for a coordinate that is not finite, or for more than 65,536 of them.
Vector quantise(ModelId model, std::span<const float> direction);

/// The vector of one part of a figure.
struct PlacedVector {
    Vector vector;
    Box box;
    bool is_pointed = false;  ///< The author points at this part.

    bool operator==(const PlacedVector&) const = default;
};

/// Sets of vectors by name. Those of one set have one model and one length.
using VectorSets = std::map<std::string, std::vector<PlacedVector>>;

}  // namespace fovea
