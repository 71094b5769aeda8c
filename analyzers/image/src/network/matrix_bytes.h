#pragma once

#include <algorithm>
#include <opencv2/core.hpp>

#include "fovea/bytes.h"

namespace fovea {

/// Models store their numbers in half precision.
inline void write_halves(ByteWriter& writer, const cv::Mat1f& values) {
    for (const float value : values) writer.fixed<std::uint16_t>(cv::float16_t(value).bits());
}

inline cv::Mat1f read_halves(ByteReader& reader, int rows, int columns) {
    ByteReader halves(reader.raw(std::uint64_t{2} * rows * columns));
    cv::Mat1f values(rows, columns);
    std::generate_n(values[0], values.total(),
                    [&] { return float(cv::float16_t::fromBits(halves.fixed<std::uint16_t>())); });
    return values;
}

}  // namespace fovea
