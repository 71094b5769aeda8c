#pragma once

#include <span>

namespace fovea {

/// Matrix rows that are a multiple of this long fill whole vectors on every processor.
constexpr int product_step = 16;

/// A matrix product whose left factor and result are scattered through memory:
///
///     result[result_rows[i] + n] = start + sum over j of left[left_rows[i] + left_columns[j]] right[j][n]
///
/// With pixels as rows and kernel taps as columns it is a convolution that copies no patches (Dukhan
/// 2019, "The indirect convolution algorithm").
struct Product {
    const float* left;
    std::span<const int> left_rows, left_columns;
    const float* right;  ///< Dense, `width` to a row.
    int width;           ///< A multiple of product_step.
    float* result;
    const int* result_rows;
    const float* bias = nullptr;  ///< The start of every row. Without it the product is added to the result.
    bool rectify = false;
};

void multiply(const Product& product);

}  // namespace fovea
