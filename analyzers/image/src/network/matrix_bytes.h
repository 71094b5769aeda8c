#pragma once

#include <algorithm>
#include <opencv2/core.hpp>

#include "fovea/bytes.h"

namespace fovea {

/// Models store their numbers in half precision. The conversion goes through CV_16F, because OpenCV's
/// scalar type for it changed its name in 4.10.
inline void write_halves(ByteWriter& writer, const cv::Mat1f& values) {
    cv::Mat halves;
    values.convertTo(halves, CV_16F);
    for (const std::uint16_t bits : std::span(halves.ptr<std::uint16_t>(), halves.total()))
        writer.fixed(bits);
}

inline cv::Mat1f read_halves(ByteReader& reader, int rows, int columns) {
    ByteReader bits(reader.raw(std::uint64_t{2} * rows * columns));
    cv::Mat halves(rows, columns, CV_16F), values;
    std::generate_n(halves.ptr<std::uint16_t>(), halves.total(), [&] { return bits.fixed<std::uint16_t>(); });
    halves.convertTo(values, CV_32F);
    return values;
}

}  // namespace fovea
