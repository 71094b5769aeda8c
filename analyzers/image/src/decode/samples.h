#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <vector>

namespace fovea {

/// How a TIFF or PNG file stores its pixels.
struct SampleLayout {
    enum class Number { unsigned_integer, signed_integer, floating_point };
    enum class Colours { grey, inverted_grey, palette, rgb, cmyk };
    enum class Alpha { none, straight, premultiplied };

    Number number = Number::unsigned_integer;
    /// Integers have 1 to 32 and floating-point numbers 16, 32 or 64. Whole bytes are in the machine's order;
    /// other sizes are packed, high bit first.
    int bits = 8;
    Colours colours = Colours::grey;
    Alpha alpha = Alpha::none;
    int alpha_channel = 0;
    std::vector<cv::Vec3b> palette;  ///< RGB, with an entry for every index.

    int colour_channels() const { return colours == Colours::cmyk ? 4 : colours == Colours::rgb ? 3 : 1; }
};

/// The samples of `count` pixels of row y, at columns x, x + step, ...
struct SampleRow {
    const uchar* data;
    int x, y, count, step = 1;
    int first_channel = 0, channels = 1;  ///< The channels that are interleaved in `data`.
};

/// Passes every row of an image to the function that it is given.
using RowReader = std::function<void(const std::function<void(const SampleRow&)>&)>;

/// 8-bit grey or BGR, over white. Samples other than unsigned ones of up to 8 bits are scaled to the range
/// that they use. Finding it takes a first call of `read_rows`, so that they are never all in memory.
cv::Mat pixels_from_samples(cv::Size size, const SampleLayout& layout, const RowReader& read_rows);

}  // namespace fovea
