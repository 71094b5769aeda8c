#include "network/quantised_layer.h"

#include <algorithm>
#include <cmath>

#include "network/product.h"

// The accumulators are arrays of vectors, which scalable vector types do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "network/quantised_layer.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fovea::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, product_step>;
using Vector = hn::Vec<Floats>;
constexpr Floats d;
constexpr int lanes = hn::MaxLanes(d);
constexpr int registers = lanes == 16 || HWY_ARCH_ARM_A64 ? 32 : 16;

HWY_INLINE Vector activated(Vector x, Activation activation) {
    if (activation == Activation::none) return x;
    if (activation == Activation::relu) return hn::Max(x, hn::Zero(d));
    const Vector ramp = hn::MulAdd(x, hn::Set(d, 1.F / 6), hn::Set(d, 0.5F));
    const Vector gate = hn::Min(hn::Max(ramp, hn::Zero(d)), hn::Set(d, 1));
    return activation == Activation::hard_swish ? hn::Mul(x, gate) : gate;
}

/// The unscaled weights from input k to the outputs from n on.
HWY_INLINE Vector weights_at(const QuantisedLayer& layer, int k, int n) {
    const std::int8_t* strip =
        layer.weights + n / product_step * product_step * layer.inputs + n % product_step;
    const auto bytes = hn::LoadU(hn::Rebind<std::int8_t, Floats>(), strip + k * product_step);
    return hn::ConvertTo(d, hn::PromoteTo(hn::Rebind<std::int32_t, Floats>(), bytes));
}

/// The scaled weights of `width` outputs, by input. Widening them at each use keeps the model in the cache.
const float* widened(const QuantisedLayer& layer, int first, int width) {
    thread_local FeatureMap buffer;
    buffer.reshape({layer.inputs, 1}, width);
    float* const values = buffer.pixel(0);
    for (int n = 0; n < width; n += lanes) {
        const Vector scale = hn::LoadU(d, &layer.scales[first + n]);
        for (int k = 0; k < layer.inputs; ++k)
            hn::StoreU(hn::Mul(weights_at(layer, k, first + n), scale), d, values + k * width + n);
    }
    return values;
}

/// Makes `Vectors` vectors of outputs from `first` on, for a tile of pixels that stays in the registers.
template <int Vectors>
HWY_NOINLINE void pointwise_columns(const QuantisedLayer& layer, const FeatureMap& input, FeatureMap& output,
                                    bool add, int first) {
    constexpr int tile = std::min(8, (registers - 1 - Vectors) / Vectors);
    const float* const weights = widened(layer, first, Vectors * lanes);
    const float *const source = input.pixel(0), *const bias = &layer.bias[first];
    float* const target = output.pixel(0) + first;
    const int pixels = input.size.area(), inputs = layer.inputs, from_step = input.channels,
              to_step = output.channels;
    const Activation activation = layer.activation;
    for (int start = 0; start < pixels; start += tile) {
        const float* rows[tile];
        Vector sums[tile][Vectors];
#pragma GCC unroll 8
        for (int i = 0; i < tile; ++i) {
            rows[i] = source + std::min(start + i, pixels - 1) * from_step;
#pragma GCC unroll 4
            for (int v = 0; v < Vectors; ++v) sums[i][v] = hn::LoadU(d, bias + v * lanes);
        }
        for (ptrdiff_t k = 0; k < inputs; ++k) {
            Vector factors[Vectors];
#pragma GCC unroll 4
            for (int v = 0; v < Vectors; ++v) factors[v] = hn::LoadU(d, weights + (k * Vectors + v) * lanes);
#pragma GCC unroll 8
            for (int i = 0; i < tile; ++i) {
                const Vector value = hn::Set(d, rows[i][k]);
#pragma GCC unroll 4
                for (int v = 0; v < Vectors; ++v) sums[i][v] = hn::MulAdd(value, factors[v], sums[i][v]);
            }
        }
#pragma GCC unroll 8
        for (int i = 0; i < tile; ++i) {
            if (start + i >= pixels) break;
#pragma GCC unroll 4
            for (int v = 0; v < Vectors; ++v) {
                float* const at = target + (start + i) * to_step + v * lanes;
                const Vector result = activated(sums[i][v], activation);
                hn::StoreU(add ? hn::Add(result, hn::LoadU(d, at)) : result, d, at);
            }
        }
    }
}

/// For one pixel each weight is used once, so it is not worth storing widened.
void pointwise_one_pixel(const QuantisedLayer& layer, const float* input, float* output) {
    for (int n = 0; n < layer.outputs; n += lanes) {
        Vector sums[4] = {hn::Zero(d), hn::Zero(d), hn::Zero(d), hn::Zero(d)};
        for (int k = 0; k < layer.inputs; k += 4) {
#pragma GCC unroll 4
            for (int i = 0; i < 4; ++i)
                sums[i] = hn::MulAdd(hn::Set(d, input[k + i]), weights_at(layer, k + i, n), sums[i]);
        }
        const Vector sum = hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3]));
        const Vector scaled = hn::MulAdd(sum, hn::LoadU(d, &layer.scales[n]), hn::LoadU(d, &layer.bias[n]));
        hn::StoreU(activated(scaled, layer.activation), d, output + n);
    }
}

/// Filters a run of `Pixels` pixels in one row. Columns of the kernel outside `taps_across` are left out.
template <int Kernel, int Pixels>
HWY_INLINE void depthwise_run(const QuantisedLayer& layer, const float* weights, const FeatureMap& input,
                              cv::Point corner, cv::Range taps_across, float* target) {
    const ptrdiff_t channels = layer.outputs, step = layer.stride * channels, width = input.size.width;
    const int top = std::max(0, -corner.y), bottom = std::min(Kernel, input.size.height - corner.y);
    const float *const source = input.pixel(0), *const bias = layer.bias.data();
    const Activation activation = layer.activation;
    for (ptrdiff_t c = 0; c < channels; c += lanes) {
        Vector sums[Pixels];
#pragma GCC unroll 8
        for (int i = 0; i < Pixels; ++i) sums[i] = hn::LoadU(d, bias + c);
        for (int y = top; y < bottom; ++y) {
            for (int x = taps_across.start; x < taps_across.end; ++x) {
                const Vector weight = hn::LoadU(d, weights + (y * Kernel + x) * channels + c);
                const float* from = source + ((corner.y + y) * width + corner.x + x) * channels + c;
#pragma GCC unroll 8
                for (int i = 0; i < Pixels; ++i)
                    sums[i] = hn::MulAdd(weight, hn::LoadU(d, from + i * step), sums[i]);
            }
        }
#pragma GCC unroll 8
        for (int i = 0; i < Pixels; ++i)
            hn::StoreU(activated(sums[i], activation), d, target + i * channels + c);
    }
}

template <int Kernel>
void depthwise_rows(const QuantisedLayer& layer, const FeatureMap& input, FeatureMap& output) {
    constexpr int run = 4;
    const float* const weights = widened(layer, 0, layer.outputs);
    for (int y = 0; y < output.size.height; ++y) {
        for (int x = 0; x < output.size.width;) {
            const cv::Point corner = cv::Point(x, y) * layer.stride - cv::Point(Kernel / 2, Kernel / 2);
            float* const target = output.pixel(y * output.size.width + x);
            if (corner.x >= 0 && corner.x + (run - 1) * layer.stride + Kernel <= input.size.width) {
                depthwise_run<Kernel, run>(layer, weights, input, corner, {0, Kernel}, target);
                x += run;
            } else {
                const cv::Range inside(std::max(0, -corner.x), std::min(Kernel, input.size.width - corner.x));
                depthwise_run<Kernel, 1>(layer, weights, input, corner, inside, target);
                ++x;
            }
        }
    }
}

}  // namespace

void pointwise(const QuantisedLayer& layer, const FeatureMap& input, FeatureMap& output, bool add) {
    if (input.size.area() == 1 && layer.inputs % 4 == 0 && !add)
        return pointwise_one_pixel(layer, input.pixel(0), output.pixel(0));
    constexpr std::array tiles{pointwise_columns<1>, pointwise_columns<2>, pointwise_columns<3>,
                               pointwise_columns<4>};
    constexpr int widest = registers == 32 ? 4 : 3;
    for (int left = layer.outputs / lanes; left > 0;) {
        // A tile of one vector is slow, so none is left over.
        const int vectors = left == widest + 1 ? widest - 1 : std::min(left, widest);
        tiles[vectors - 1](layer, input, output, add, layer.outputs - left * lanes);
        left -= vectors;
    }
}

void depthwise(const QuantisedLayer& layer, const FeatureMap& input, FeatureMap& output) {
    (layer.inputs == 9 ? depthwise_rows<3> : depthwise_rows<5>)(layer, input, output);
}

void weighted_mean(const FeatureMap& map, cv::Rect2f box, float* HWY_RESTRICT means) {
    box &= cv::Rect2f({}, cv::Size2f(map.size));
    const int channels = map.channels;
    const cv::Point2f end(std::min<float>(box.br().x, map.size.width),
                          std::min<float>(box.br().y, map.size.height));
    const auto covered = [](float cell, float from, float to) {
        return std::min(cell + 1, to) - std::max(cell, from);
    };
    std::fill_n(means, channels, 0.F);
    for (int y = box.y; y < end.y; ++y) {
        const float height = covered(y, box.y, end.y) / box.area();
        for (int x = box.x; x < end.x; ++x) {
            const Vector weight = hn::Set(d, height * covered(x, box.x, end.x));
            const float* const values = map.pixel(y * map.size.width + x);
            for (int c = 0; c < channels; c += lanes)
                hn::StoreU(hn::MulAdd(weight, hn::LoadU(d, values + c), hn::LoadU(d, means + c)), d,
                           means + c);
        }
    }
}

void scale(FeatureMap& map, const float* factors) {
    const int channels = map.channels;
    for (float *at = map.pixel(0), *const end = map.pixel(map.size.area()); at != end; at += channels) {
        for (int c = 0; c < channels; c += lanes)
            hn::StoreU(hn::Mul(hn::LoadU(d, at + c), hn::LoadU(d, factors + c)), d, at + c);
    }
}

}  // namespace fovea::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fovea {

HWY_EXPORT(pointwise);
HWY_EXPORT(depthwise);
HWY_EXPORT(weighted_mean);
HWY_EXPORT(scale);

void FeatureMap::reshape(cv::Size new_size, int new_channels) {
    size = new_size;
    channels = new_channels;
    if (storage.cols < size.area() * channels) storage.create(1, size.area() * channels);
}

QuantisedLayer QuantisedLayer::read(ByteReader& reader) {
    QuantisedLayer layer{reader.fixed<std::uint16_t>(), reader.fixed<std::uint16_t>(),
                         reader.fixed<std::uint8_t>(), static_cast<Activation>(reader.fixed<std::uint8_t>())};
    if (layer.outputs % product_step != 0 || layer.stride == 0 || layer.activation > Activation::hard_sigmoid)
        throw CorruptError("a stored network has an impossible layer");
    for (std::vector<float>* values : {&layer.scales, &layer.bias}) {
        values->resize(layer.outputs);
        for (float& value : *values) value = reader.real();
    }
    layer.weights =
        reinterpret_cast<const std::int8_t*>(reader.raw(layer.scales.size() * layer.inputs).data());
    return layer;
}

void convolve_pointwise(const QuantisedLayer& layer, const FeatureMap& input, FeatureMap& output, bool add) {
    CV_Assert(layer.inputs <= input.channels &&
              (!add || (output.size == input.size && output.channels == layer.outputs)));
    output.reshape(input.size, layer.outputs);
    HWY_DYNAMIC_DISPATCH(pointwise)(layer, input, output, add);
}

void convolve_depthwise(const QuantisedLayer& layer, const FeatureMap& input, FeatureMap& output) {
    CV_Assert(layer.outputs == input.channels && (layer.inputs == 3 * 3 || layer.inputs == 5 * 5));
    output.reshape({(input.size.width - 1) / layer.stride + 1, (input.size.height - 1) / layer.stride + 1},
                   layer.outputs);
    HWY_DYNAMIC_DISPATCH(depthwise)(layer, input, output);
}

void pool(const FeatureMap& map, cv::Rect2f box, float* means) {
    HWY_DYNAMIC_DISPATCH(weighted_mean)(map, box, means);
}

void scale_channels(FeatureMap& map, const float* factors) {
    HWY_DYNAMIC_DISPATCH(scale)(map, factors);
}

}  // namespace fovea
#endif
