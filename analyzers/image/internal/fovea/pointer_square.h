#pragma once

#include <cmath>

#include "fovea/analysis.h"

namespace fovea {

/// The region of You et al. section 3.3: 200 pixels square, centred 50 ahead of the tip, or on an
/// asterisk. It may pass the picture's edge. `scale` is the size of an original pixel in the pointer's units.
inline Box square_ahead(const Pointer& pointer, float scale = 1) {
    const Point tail = pointer.tail.value_or(pointer.tip);
    const float dx = pointer.tip.x - tail.x, dy = pointer.tip.y - tail.y;
    const float step = 50 * scale / std::max(1e-3F, std::hypot(dx, dy)), half = 100 * scale;
    const Point middle{pointer.tip.x + step * dx, pointer.tip.y + step * dy};
    return {middle.x - half, middle.y - half, middle.x + half, middle.y + half};
}

}  // namespace fovea
