#include "pointers/pointer_shapes.h"

#include <numbers>

namespace fovea {
namespace {

/// A vertex on one side of the axis: x runs back from the tip, y away from the axis.
struct Corner {
    cv::Point2f at;
    Part out, back;  ///< The edge that leads to it from the tip's side, and that edge's mirror image.
};

std::vector<Corner> head_corners(const PointerDesign& design) {
    const bool bare = design.kind == PointerKind::arrowhead;
    const float neck = bare ? 0 : design.shaft_width / 2;
    const cv::Point2f barb(design.head_length, design.head_width / 2);
    std::vector<Corner> corners;
    if (design.flank_bow != 0) {
        corners.push_back({barb / 2 - cv::Point2f(0, design.flank_bow * design.head_width), Part::flank_out,
                           Part::flank_back});
    }
    corners.push_back({barb, Part::flank_out, Part::flank_back});
    cv::Point2f root(design.head_length * (1 - design.notch), neck);
    if (design.stroke > 0) {
        const cv::Point2f inner = barb - perpendicular(barb) * (design.stroke / length_of(barb));
        corners.push_back({{inner.x, std::max(inner.y, neck)}, Part::barb_end_out, Part::barb_end_back});
        root.x = inner.x - std::max(0.F, inner.y - neck) * barb.x / barb.y;
    }
    if (!bare) {
        corners.push_back({root, Part::barb_out, Part::barb_back});
    } else if (design.stroke > 0 || design.notch > 0.1F) {
        corners.push_back({root, Part::notch_out, Part::notch_back});
    } else {
        corners.push_back({root, Part::base, Part::base});
    }
    return corners;
}

/// Moves a point behind the head onto the arc that a curved shaft follows.
cv::Point2f bent(const PointerDesign& design, cv::Point2f point) {
    if (design.bend == 0 || point.x <= design.head_length) return point;
    const float radius = (design.length - design.head_length) / design.bend;
    const float turn = (point.x - design.head_length) / radius;
    return {design.head_length + (radius - point.y) * std::sin(turn),
            radius - (radius - point.y) * std::cos(turn)};
}

void outline_arrow(PointerShape& shape) {
    const PointerDesign& design = shape.design;
    std::vector<Corner> corners = head_corners(design);
    shape.tail = {design.head_length, 0};
    if (design.kind != PointerKind::arrowhead) {
        const bool curved = design.bend != 0;
        const int pieces = curved ? 12 : 1;
        const cv::Point2f root = corners.back().at, end(design.length, design.taper * design.shaft_width / 2);
        for (int i = 1; i <= pieces; ++i) {
            corners.push_back({root + (end - root) * i / pieces, curved ? Part::bend_out : Part::shaft_out,
                               curved ? Part::bend_back : Part::shaft_back});
        }
        corners.push_back({{design.length, 0}, Part::tail, Part::tail});
        shape.tail = bent(design, {design.length, 0});
    }
    shape.outline = {{0, 0}};
    for (const Corner& corner : corners) {
        shape.parts.push_back(corner.out);
        shape.outline.push_back(bent(design, corner.at));
    }
    for (size_t i = corners.size(); i-- > 0;) {
        shape.parts.push_back(corners[i].back);
        if (i > 0) shape.outline.push_back(bent(design, {corners[i - 1].at.x, -corners[i - 1].at.y}));
    }
}

void outline_asterisk(PointerShape& shape) {
    const PointerDesign& design = shape.design;
    const float radius = design.head_length / 2, half = design.shaft_width / 2;
    const float sector = 2 * std::numbers::pi_v<float> / design.arms;
    for (int arm = 0; arm < design.arms; ++arm) {
        const cv::Point2f along = unit_vector(arm * sector), across = perpendicular(along) * half;
        if (design.star) {
            shape.outline.push_back(along * radius);
        } else {
            const cv::Point2f shoulder = along * (radius - half * 0.7F);
            shape.outline.insert(shape.outline.end(), {shoulder - across, along * radius, shoulder + across});
        }
        const float hub =
            design.star ? radius * (0.38F + design.notch) : half / design.taper / std::sin(sector / 2);
        shape.outline.push_back(unit_vector((arm + 0.5F) * sector) * std::min(hub, 0.6F * radius));
    }
    shape.parts.assign(shape.outline.size(), Part::noise);
}

}  // namespace

PointerShape place_pointer(const PointerDesign& design, cv::Point2f tip, float angle) {
    PointerShape shape{design, tip, {}, unit_vector(angle)};
    design.kind == PointerKind::asterisk ? outline_asterisk(shape) : outline_arrow(shape);
    const auto place = [&](cv::Point2f& point) {
        point = tip - shape.direction * point.x - perpendicular(shape.direction) * point.y;
    };
    std::ranges::for_each(shape.outline, place);
    place(shape.tail);
    return shape;
}

}  // namespace fovea
