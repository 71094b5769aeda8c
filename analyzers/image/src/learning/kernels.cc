#include "learning/kernels.h"

#include "network/product.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learning/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fovea::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void weighted_rows(const float* factors, const std::int8_t* matrix, int rows, int width,
                   float* HWY_RESTRICT sums) {
    const hn::CappedTag<float, product_step> floats;
    const hn::Rebind<std::int32_t, decltype(floats)> integers;
    const hn::Rebind<std::int8_t, decltype(floats)> bytes;
    for (int i = 0; i < rows; ++i, matrix += width) {
        const auto factor = hn::Set(floats, factors[i]);
        for (int j = 0; j < width; j += hn::Lanes(floats)) {
            const auto row = hn::ConvertTo(floats, hn::PromoteTo(integers, hn::LoadU(bytes, matrix + j)));
            hn::StoreU(hn::MulAdd(factor, row, hn::LoadU(floats, sums + j)), floats, sums + j);
        }
    }
}

void excesses(const float* vectors, int count, int width, float threshold, float* HWY_RESTRICT sums) {
    const hn::CappedTag<float, product_step> floats;
    const auto limit = hn::Set(floats, threshold);
    for (int j = 0; j < width; j += hn::Lanes(floats)) {
        auto rises = hn::LoadU(floats, sums + j), falls = hn::LoadU(floats, sums + width + j);
        for (int i = 0; i < count; ++i) {
            const auto value = hn::LoadU(floats, vectors + i * width + j);
            rises = hn::Add(rises, hn::Max(hn::Sub(value, limit), hn::Zero(floats)));
            falls = hn::Sub(falls, hn::Min(hn::Add(value, limit), hn::Zero(floats)));
        }
        hn::StoreU(rises, floats, sums + j);
        hn::StoreU(falls, floats, sums + width + j);
    }
}

}  // namespace fovea::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fovea {

HWY_EXPORT(weighted_rows);
HWY_EXPORT(excesses);

void add_weighted_rows(const float* factors, const std::int8_t* matrix, int rows, int width, float* sums) {
    HWY_DYNAMIC_DISPATCH(weighted_rows)(factors, matrix, rows, width, sums);
}

void add_excesses(const float* vectors, int count, int width, float threshold, float* sums) {
    HWY_DYNAMIC_DISPATCH(excesses)(vectors, count, width, threshold, sums);
}

}  // namespace fovea
#endif
