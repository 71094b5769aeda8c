// Highway compiles this file once for each instruction set, and picks one at run time.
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

// A plain loop, which compilers turn into each target's widening multiply-add.
NearestSignature largest_product(const Signature& query, std::span<const Signature> signatures) {
    std::array<std::int16_t, sizeof(Signature)> wide{};
    std::copy(query.begin(), query.end(), wide.begin());
    int best = INT32_MIN;
    int index = -1;
    for (size_t row = 0; row < signatures.size(); ++row) {
        int product = 0;
#pragma GCC unroll 1
        for (size_t i = 0; i < wide.size(); ++i)
            product += wide[i] * static_cast<std::int16_t>(signatures[row][i]);
        index = product > best ? static_cast<int>(row) : index;
        best = std::max(best, product);
    }
    return {index, std::clamp(static_cast<float>(best) / (signature_scale * signature_scale), -1.F, 1.F)};
}

}  // namespace fovea::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fovea {

HWY_EXPORT(weighted_chi_square);
HWY_EXPORT(largest_product);

float chi_square(Bins a, Bins b, const DistanceWeights& weights) {
    return HWY_DYNAMIC_DISPATCH(weighted_chi_square)(a.data(), b.data(), weights);
}

NearestSignature nearest_signature(const Signature& query, std::span<const Signature> signatures) {
    return HWY_DYNAMIC_DISPATCH(largest_product)(query, signatures);
}

}  // namespace fovea
#endif
