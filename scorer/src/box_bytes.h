#pragma once

#include <cmath>

#include "fovea/bytes.h"
#include "fovea/geometry.h"

namespace fovea {

constexpr size_t box_bytes = 16;

inline void write_box(ByteWriter& out, const Box& box) {
    for (const float edge : {box.x0, box.y0, box.x1, box.y1}) out.real(edge);
}

inline Box read_box(ByteReader& in) {
    const Box box{in.real(), in.real(), in.real(), in.real()};
    if (!std::isfinite(box.width() + box.height())) throw CorruptError("a stored box is not a number");
    return box;
}

inline void read_version(ByteReader& in, unsigned expected, const char* what) {
    const unsigned version = in.fixed<std::uint8_t>();
    if (version != expected) {
        throw CorruptError(std::string(what) + " of unknown format version " + std::to_string(version));
    }
}

}  // namespace fovea
