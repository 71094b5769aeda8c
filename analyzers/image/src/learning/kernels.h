#pragma once

#include <cstdint>

/// The picture model's inner loops. Each `width` is a multiple of product_step.
namespace fovea {

/// sums[j] += factors[i] * matrix[i][j], for every row i.
void add_weighted_rows(const float* factors, const std::int8_t* matrix, int rows, int width, float* sums);

/// Adds by how far each of `count` vectors exceeds `threshold` to sums[0 ... width), and by how far it falls
/// short of -threshold to the `width` sums after those.
void add_excesses(const float* vectors, int count, int width, float threshold, float* sums);

}  // namespace fovea
