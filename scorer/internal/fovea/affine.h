#pragma once

#include <cmath>

#include "fovea/geometry.h"

namespace fovea {

/// p -> origin + p.x * across + p.y * down
struct Affine {
    Point origin, across{1, 0}, down{0, 1};

    Point stretch(Point p) const { return {p.x * across.x + p.y * down.x, p.x * across.y + p.y * down.y}; }
    Point operator()(Point p) const {
        const Point step = stretch(p);
        return {origin.x + step.x, origin.y + step.y};
    }
    /// This map after `first`.
    Affine operator()(const Affine& first) const {
        return {(*this)(first.origin), stretch(first.across), stretch(first.down)};
    }
    /// The upright box round the image of `box`.
    Box operator()(const Box& box) const {
        const Point centre = (*this)(box.centre());
        const float x = (std::abs(across.x) * box.width() + std::abs(down.x) * box.height()) / 2;
        const float y = (std::abs(across.y) * box.width() + std::abs(down.y) * box.height()) / 2;
        return {centre.x - x, centre.y - y, centre.x + x, centre.y + y};
    }
    Affine inverse() const {
        const float d = determinant();
        Affine back{{}, {down.y / d, -across.y / d}, {-down.x / d, across.x / d}};
        back.origin = back.stretch({-origin.x, -origin.y});
        return back;
    }
    /// Negative if it mirrors.
    float determinant() const { return across.x * down.y - across.y * down.x; }
    float scale() const { return std::sqrt(std::abs(determinant())); }
};

}  // namespace fovea
