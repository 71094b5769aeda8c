#pragma once

#include <algorithm>
#include <vector>

namespace fovea {

struct Point {
    float x = 0, y = 0;
    bool operator==(const Point&) const = default;
};

using Polygon = std::vector<Point>;

/// In pixels of the original image, unless its owner says otherwise.
struct Box {
    float x0 = 0, y0 = 0, x1 = 0, y1 = 0;

    float width() const { return x1 - x0; }
    float height() const { return y1 - y0; }
    float area() const { return std::max(0.F, width()) * std::max(0.F, height()); }
    Point centre() const { return {(x0 + x1) / 2, (y0 + y1) / 2}; }
    bool contains(Point p) const { return p.x >= x0 && p.x <= x1 && p.y >= y0 && p.y <= y1; }
    bool holds(const Box& inner) const {
        return contains({inner.x0, inner.y0}) && contains({inner.x1, inner.y1});
    }
    Box scaled(float across, float down) const { return {x0 * across, y0 * down, x1 * across, y1 * down}; }
    bool operator==(const Box&) const = default;
};

inline Box intersection(const Box& a, const Box& b) {
    return {std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)};
}

/// The smallest box that holds both.
inline Box hull(const Box& a, const Box& b) {
    return {std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1), std::max(a.y1, b.y1)};
}

/// Intersection over union.
inline float overlap(const Box& a, const Box& b) {
    const float both = intersection(a, b).area();
    return both > 0 ? both / (a.area() + b.area() - both) : 0;
}

}  // namespace fovea
