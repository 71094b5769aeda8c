// Highway compiles this file once for each instruction set, and picks one at run time.
#include "kernels.h"

#include "fovea/distance.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fovea::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE auto load_shares(Tag tag, const std::uint8_t* bins) {
    const auto roots = hn::ConvertTo(tag, hn::PromoteTo(hn::Rebind<std::int32_t, Tag>(),
                                                        hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), bins)));
    return hn::Mul(roots, roots);
}

// Adds (p - q)^2 / (p + q) over `count` bins, a multiple of the lanes. Shares are scaled by 255^2.
template <class Tag>
HWY_INLINE auto sum_terms(Tag tag, const std::uint8_t* a, const std::uint8_t* b, size_t count) {
    auto sum = hn::Zero(tag);
    for (size_t i = 0; i < count; i += hn::Lanes(tag)) {
        const auto p = load_shares(tag, a + i);
        const auto q = load_shares(tag, b + i);
        const auto difference = hn::Sub(p, q);
        // Shares are whole numbers, so this changes only the 0 / 0 of two empty bins.
        const auto total = hn::Max(hn::Add(p, q), hn::Set(tag, 1.F));
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
        sum = hn::MulAdd(hn::Mul(difference, difference), hn::ApproximateReciprocal(total), sum);
#else
        // Other machines' estimates have as few as 8 good bits.
        sum = hn::Add(sum, hn::Div(hn::Mul(difference, difference), total));
#endif
    }
    return sum;
}

float weighted_chi_square(const std::uint8_t* a, const std::uint8_t* b, const DistanceWeights& weights) {
    const hn::CappedTag<float, 16> wide;
    const hn::CappedTag<float, 8> narrow;
    constexpr int tail = descriptor_bins - 8;
    auto sum = hn::Mul(sum_terms(wide, a, b, gist_bins.first), hn::Set(wide, weights.colour));
    sum = hn::MulAdd(sum_terms(wide, a + gist_bins.first, b + gist_bins.first, gist_bins.count),
                     hn::Set(wide, weights.gist), sum);
    sum = hn::MulAdd(sum_terms(wide, a + phog_bins.first, b + phog_bins.first, tail - phog_bins.first),
                     hn::Set(wide, weights.phog), sum);
    const float rest = hn::GetLane(hn::SumOfLanes(narrow, sum_terms(narrow, a + tail, b + tail, 8)));
    return (hn::GetLane(hn::SumOfLanes(wide, sum)) + weights.phog * rest) * (0.5F / (255 * 255));
}

void multiply_rows(const std::int8_t* query, size_t length, const std::int8_t* rows, size_t count,
                   std::int32_t* products) {
    for (size_t row = 0; row < count; ++row, rows += length) {
        size_t i = 0;
        std::int32_t product = 0;
#if HWY_TARGET != HWY_SCALAR
        const hn::ScalableTag<std::int16_t> halves;
        const hn::Rebind<std::int8_t, decltype(halves)> bytes;
        const hn::Repartition<std::int32_t, decltype(halves)> words;
        auto low = hn::Zero(words);
        auto high = hn::Zero(words);
        for (; i + hn::Lanes(halves) <= length; i += hn::Lanes(halves)) {
            low = hn::ReorderWidenMulAccumulate(words, hn::PromoteTo(halves, hn::LoadU(bytes, query + i)),
                                                hn::PromoteTo(halves, hn::LoadU(bytes, rows + i)), low, high);
        }
        product = hn::GetLane(hn::SumOfLanes(words, hn::Add(low, high)));
#endif
        for (; i < length; ++i) product += query[i] * rows[i];
        products[row] = product;
    }
}

}  // namespace fovea::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fovea {

HWY_EXPORT(weighted_chi_square);
HWY_EXPORT(multiply_rows);

float chi_square(Bins a, Bins b, const DistanceWeights& weights) {
    return HWY_DYNAMIC_DISPATCH(weighted_chi_square)(a.data(), b.data(), weights);
}

void dot_products(std::span<const std::int8_t> query, const std::int8_t* rows,
                  std::span<std::int32_t> products) {
    HWY_DYNAMIC_DISPATCH(multiply_rows)(query.data(), query.size(), rows, products.size(), products.data());
}

}  // namespace fovea
#endif
