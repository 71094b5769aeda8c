#include "network/product.h"

#include <algorithm>

// The accumulators are arrays of vectors, which scalable vector types do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "network/product.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fovea::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, product_step>;
constexpr int lanes = hn::MaxLanes(Floats());
constexpr bool has_32_registers = lanes == 16 || HWY_ARCH_ARM_A64;

template <int Vectors, int Rows>
HWY_INLINE void multiply_tile(const Product& product, int first_row, int first_column) {
    const Floats d;
    const int rows = std::min<int>(Rows, product.left_rows.size() - first_row);
    const float* left[Rows];
    hn::Vec<Floats> sums[Rows][Vectors];
#pragma GCC unroll 8
    for (int i = 0; i < Rows; ++i) {
        const int row = first_row + std::min(i, rows - 1);
        left[i] = product.left + product.left_rows[row];
        const float* start = product.bias ? product.bias : product.result + product.result_rows[row];
#pragma GCC unroll 4
        for (int v = 0; v < Vectors; ++v) sums[i][v] = hn::LoadU(d, start + first_column + v * lanes);
    }
    const float* right = product.right + first_column;
    const ptrdiff_t width = product.width;
    for (const ptrdiff_t column : product.left_columns) {
        hn::Vec<Floats> factors[Vectors];
#pragma GCC unroll 4
        for (int v = 0; v < Vectors; ++v) factors[v] = hn::LoadU(d, right + v * lanes);
#pragma GCC unroll 8
        for (int i = 0; i < Rows; ++i) {
            const auto value = hn::Set(d, left[i][column]);
#pragma GCC unroll 4
            for (int v = 0; v < Vectors; ++v) sums[i][v] = hn::MulAdd(value, factors[v], sums[i][v]);
        }
        right += width;
    }
    const auto floor = hn::Set(d, product.rectify ? 0 : hwy::LowestValue<float>());
#pragma GCC unroll 8
    for (int i = 0; i < Rows; ++i) {
        if (i >= rows) break;
        float* result = product.result + product.result_rows[first_row + i] + first_column;
#pragma GCC unroll 4
        for (int v = 0; v < Vectors; ++v) hn::StoreU(hn::Max(sums[i][v], floor), d, result + v * lanes);
    }
}

template <int Vectors, int Rows>
HWY_NOINLINE void cover_with_tiles(const Product& product) {
    for (int row = 0; row < std::ssize(product.left_rows); row += Rows) {
        for (int column = 0; column < product.width; column += Vectors * lanes)
            multiply_tile<Vectors, Rows>(product, row, column);
    }
}

/// Takes the largest tile that stays in the vector registers.
void multiply_tiles(const Product& product) {
    const int vectors = product.width / lanes;
    if (vectors % 4 == 0 && has_32_registers) return cover_with_tiles<4, 5>(product);
    if (vectors % 3 == 0) return cover_with_tiles < 3, has_32_registers ? 6 : 4 > (product);
    if (vectors % 2 == 0) return cover_with_tiles < 2, has_32_registers ? 8 : 6 > (product);
    cover_with_tiles<1, 8>(product);
}

}  // namespace fovea::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fovea {

HWY_EXPORT(multiply_tiles);

void multiply(const Product& product) {
    HWY_DYNAMIC_DISPATCH(multiply_tiles)(product);
}

}  // namespace fovea
#endif
