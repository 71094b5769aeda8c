#pragma once

#include <array>

#include "fovea/vector_table.h"

namespace fovea {

/// A small stand-in for a figure's signatures, by which a shortlist is cut down: the pictures' signatures,
/// and one sign bit for each coordinate of the regions'. No pictures give no bytes.
std::string serialise_sketch(std::span<const PlacedVector> pictures, std::span<const PlacedVector> regions);

/// Reads that in place. The bytes must outlive it. Throws CorruptError.
struct Sketch {
    explicit Sketch(std::string_view bytes);

    VectorRows pictures;
    ModelId region_model = 0;
    size_t bytes_per_region = 0;
    std::string_view region_signs;  ///< A set bit is a negative coordinate.
};

/// Compares one vector with the sign bits of many, by table lookup.
class SignComparer {
  public:
    explicit SignComparer(const Vector& query);
    /// The largest cosine between the query and a region's vector of signs, or -1 if none is comparable.
    float nearest(const Sketch& sketch) const;

  private:
    ModelId model_;
    float norms_;  ///< |query| |signs| = scale sqrt(length)
    /// For each eight coordinates, their sum under each choice of signs.
    std::vector<std::array<std::int16_t, 256>> sums_;
};

}  // namespace fovea
