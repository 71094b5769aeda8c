#include "decode/samples.h"

#include <cmath>
#include <cstring>

namespace fovea {
namespace {

using Number = SampleLayout::Number;
using Colours = SampleLayout::Colours;
using Alpha = SampleLayout::Alpha;

template <class Value>
Value load(const uchar* data, size_t index) {
    Value value;
    std::memcpy(&value, data + index * sizeof value, sizeof value);
    return value;
}

std::uint32_t bits_at(const uchar* data, size_t index, int bits) {
    if (bits == 8) return data[index];
    if (bits == 16) return load<std::uint16_t>(data, index);
    if (bits == 32) return load<std::uint32_t>(data, index);
    if (bits == 24) return data[3 * index] | data[3 * index + 1] << 8 | data[3 * index + 2] << 16;
    const size_t first = index * bits, end = first + bits;
    std::uint64_t window = 0;
    for (size_t byte = first / 8; byte * 8 < end; ++byte) window = window << 8 | data[byte];
    return window >> (7 - (end - 1) % 8) & ((std::uint64_t{1} << bits) - 1);
}

/// IEEE 754 half precision: a sign, 5 bits of exponent and 10 of fraction.
double from_half(int bits) {
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const double size = exponent == 31  ? (fraction == 0 ? HUGE_VAL : NAN)
                        : exponent == 0 ? std::ldexp(fraction, -24)
                                        : std::ldexp(fraction + 1024, exponent - 25);
    return (bits & 0x8000) != 0 ? -size : size;
}

double sample_at(const SampleLayout& layout, const uchar* data, size_t index) {
    if (layout.number == Number::floating_point) {
        if (layout.bits == 16) return from_half(load<std::uint16_t>(data, index));
        return layout.bits == 32 ? load<float>(data, index) : load<double>(data, index);
    }
    const std::uint32_t value = bits_at(data, index, layout.bits);
    if (layout.number == Number::unsigned_integer) return value;
    return static_cast<std::int32_t>(value << (32 - layout.bits)) >> (32 - layout.bits);
}

/// Maps `black` to 0 and `white` to 255. NaN is black.
class Window {
  public:
    Window(double black, double white) : black_(black), gain_(255 / (white - black)) {}
    uchar operator()(double sample) const {
        const double level = (sample - black_) * gain_ + 0.5;
        return level >= 255 ? 255 : level > 0 ? static_cast<uchar>(level) : 0;
    }

  private:
    double black_, gain_;
};

/// The sample that the format itself means as white, or opaque.
double full_scale(const SampleLayout& layout) {
    if (layout.number == Number::floating_point) return 1;
    return std::exp2(layout.bits - (layout.number == Number::signed_integer ? 1 : 0)) - 1;
}

/// Finds the window in which an image's samples are visible.
class SampleRange {
  public:
    explicit SampleRange(const SampleLayout& layout)
        : is_float_(layout.number == Number::floating_point),
          full_(full_scale(layout)),
          extreme_(is_float_ || layout.bits <= 8 ? 1e30 : full_),
          widened_(layout.number == Number::unsigned_integer && layout.bits % 8 == 0) {}

    void add(double sample) {
        // The type's extremes mark padding, missing data and burnt-in text, not the range of the picture.
        if (!(std::abs(sample) < extreme_)) return;
        low_ = std::min(low_, sample);
        high_ = std::max(high_, sample);
        whole_ = whole_ && (!is_float_ || sample == std::floor(sample));
        // An 8-bit value v is widened to 16 bits as 257 v or 256 v, and to 24 or 32 likewise.
        if (widened_) {
            const auto value = static_cast<std::uint32_t>(sample),
                       unit = static_cast<std::uint32_t>(full_) / 255;
            widened_ = value % unit == 0 || value % (static_cast<std::uint32_t>(full_) / 256 + 1) == 0;
        }
    }

    Window window() const {
        if (widened_ || low_ > high_) return {0, full_};
        // A detector of n bits gives 0 to 2^n - 1, whatever the size of the numbers that hold them.
        const double white =
            is_float_ && high_ <= 1 ? 1
            : whole_ ? std::max(255.0, std::exp2(std::ceil(std::log2(std::max(high_, 0.0) + 1))) - 1)
                     : high_;
        // Hounsfield units are negative for air, and are often stored plus 32,768.
        const bool stretch = low_ < high_ && (low_ < 0 || high_ - low_ < white / 8);
        return stretch ? Window(low_, high_) : Window(0, white);
    }

  private:
    bool is_float_;
    double full_, extreme_, low_ = HUGE_VAL, high_ = -HUGE_VAL;
    bool widened_, whole_ = true;
};

Window window_for_colours(const SampleLayout& layout, const RowReader& read_rows) {
    const bool is_plain = layout.number == Number::unsigned_integer && layout.bits <= 8;
    // Little ink is a pale picture, not a narrow range.
    if (is_plain || layout.colours == Colours::cmyk || layout.colours == Colours::palette)
        return {0, full_scale(layout)};
    SampleRange range(layout);
    read_rows([&](const SampleRow& row) {
        for (int c = 0; c < std::min(row.channels, layout.colour_channels() - row.first_channel); ++c) {
            for (size_t i = 0; i < size_t(row.count); ++i)
                range.add(sample_at(layout, row.data, i * row.channels + c));
        }
    });
    return range.window();
}

/// Grey, RGB or CMYK and then any alpha, in 8 bits. A palette is looked up.
cv::Mat read_channels(cv::Size size, const SampleLayout& layout, const RowReader& read_rows) {
    const Window colour = window_for_colours(layout, read_rows), opacity(0, full_scale(layout));
    const bool indexed = layout.colours == Colours::palette, has_alpha = layout.alpha != Alpha::none;
    const int channels = (indexed ? 3 : layout.colour_channels()) + (has_alpha ? 1 : 0);
    const bool is_bytes = layout.bits == 8 && layout.number == Number::unsigned_integer && !indexed;
    cv::Mat result(size, CV_8UC(channels));
    read_rows([&](const SampleRow& row) {
        uchar* const start = result.ptr(row.y, row.x);
        if (is_bytes && row.first_channel == 0 && row.channels == channels && row.step == 1) {
            std::memcpy(start, row.data, size_t(row.count) * channels);
            return;
        }
        for (int c = 0; c < row.channels; ++c) {
            const int channel = row.first_channel + c;
            const bool is_alpha = has_alpha && channel == layout.alpha_channel;
            if (!is_alpha && channel >= layout.colour_channels()) continue;
            for (size_t i = 0; i < size_t(row.count); ++i) {
                const double sample = sample_at(layout, row.data, i * row.channels + c);
                uchar* const pixel = start + i * row.step * channels;
                if (is_alpha) {
                    pixel[channels - 1] = opacity(sample);
                } else if (indexed) {
                    std::memcpy(pixel, layout.palette[static_cast<size_t>(sample)].val, 3);
                } else {
                    pixel[channel] = colour(sample);
                }
            }
        }
    });
    return result;
}

}  // namespace

cv::Mat pixels_from_samples(cv::Size size, const SampleLayout& layout, const RowReader& read_rows) {
    cv::Mat samples = read_channels(size, layout, read_rows);
    const int channels = samples.channels();
    const bool inks = layout.colours == Colours::cmyk,
               inverted = inks || layout.colours == Colours::inverted_grey;
    if (layout.alpha == Alpha::none && !inverted) {
        // cv::cvtColor would copy the image.
        for (uchar* pixel = samples.data; channels == 3 && pixel != samples.dataend; pixel += 3)
            std::swap(pixel[0], pixel[2]);
        return samples;
    }
    const int colours = channels < 3 ? 1 : 3;
    cv::Mat pixels(size, CV_8UC(colours));
    const uchar* from = samples.data;
    for (uchar* to = pixels.data; to != pixels.dataend; to += colours, from += channels) {
        const int alpha = layout.alpha == Alpha::none ? 255 : from[channels - 1];
        for (int c = 0; c < colours; ++c) {
            // How much of the white paper's light is taken away.
            int shade = inverted ? from[c] : (layout.alpha == Alpha::premultiplied ? alpha : 255) - from[c];
            if (inks) shade = 255 - (255 - shade) * (255 - from[3]) / 255;
            if (layout.alpha == Alpha::straight) shade = (shade * alpha + 127) / 255;
            to[colours - 1 - c] = 255 - std::max(shade, 0);
        }
    }
    return pixels;
}

}  // namespace fovea
