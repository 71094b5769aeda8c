#include "examples/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <set>

#include "examples/foreground.h"
#include "fovea/error.h"

namespace fovea {
namespace {

Box bounds_of(const Polygon& polygon) {
    Box box{polygon[0].x, polygon[0].y, polygon[0].x, polygon[0].y};
    for (const Point& p : polygon) {
        if (!std::isfinite(p.x) || !std::isfinite(p.y))
            throw Error("the polygon has a corner that is not a number");
        box = {std::min(box.x0, p.x), std::min(box.y0, p.y), std::max(box.x1, p.x), std::max(box.y1, p.y)};
    }
    return box;
}

/// A drag may overshoot the edge a little. More than that suggests coordinates of another scale.
void require_inside(std::string_view what, const Box& box, const DecodedImage& image) {
    const std::string named = fmt::format("the {} {},{},{},{}", what, box.x0, box.y0, box.x1, box.y1);
    if (!(box.x0 < box.x1 && box.y0 < box.y1)) throw Error(named + " is empty: it needs X0 < X1 and Y0 < Y1");
    const Box all = image.frame();
    const float slack = 0.02F * std::max(all.x1, all.y1);
    if (std::max({-box.x0, -box.y0, box.x1 - all.x1, box.y1 - all.y1}) > slack ||
        intersection(box, all).area() == 0) {
        throw Error(
            fmt::format("{} reaches outside the image, which is {} x {}", named, image.width, image.height));
    }
}

std::pair<int, int> panel_and_segment(FigureView& view, int id) {
    const int panel = id / segment_ids_per_panel, segment = id % segment_ids_per_panel;
    if (id < 0 || panel >= std::ssize(view.panels) || segment > view.panels[panel].hierarchy().root()) {
        throw Error(fmt::format("the image has no segment {}", id));
    }
    return {panel, segment};
}

}  // namespace

void require_valid(const Selection& selection, const DecodedImage& image) {
    const std::array ways{selection.box.has_value(), !selection.polygon.empty(), !selection.segments.empty()};
    if (std::ranges::count(ways, true) > 1)
        throw Error("choose a region in one way: a box, a polygon or segments");
    if (selection.foreground && !selection.box) throw Error("the foreground can only be taken from a box");
    if (selection.box) require_inside("box", *selection.box, image);
    if (selection.polygon.empty()) return;
    if (selection.polygon.size() < 3) throw Error("a polygon needs three corners or more");
    require_inside("polygon within", bounds_of(selection.polygon), image);
}

cv::Mat1b selected_pixels(FigureView& view, const Selection& selection) {
    if (selection.box && !selection.foreground) return {};
    if (selection.box)
        return foreground_of(view.clean,
                             covering_rect(view.image.to_pixels(*selection.box), view.clean.size()));
    cv::Mat1b mask = cv::Mat1b::zeros(view.clean.size());
    if (!selection.polygon.empty()) {
        std::vector<cv::Point> corners;
        for (const Point& corner : selection.polygon) {
            const Point p = view.image.to_pixels(corner);
            corners.emplace_back(std::clamp<int>(p.x, 0, mask.cols - 1),
                                 std::clamp<int>(p.y, 0, mask.rows - 1));
        }
        cv::fillPoly(mask, corners, 255);
    }
    std::map<int, cv::Mat> by_panel;
    for (const int id : std::set(selection.segments.begin(), selection.segments.end())) {
        const auto [panel, segment] = panel_and_segment(view, id);
        const cv::Mat inside = view.panels[panel].hierarchy().mask(segment);
        by_panel.try_emplace(panel, inside).first->second |= inside;
    }
    for (const auto& [panel, inside] : by_panel) {
        const cv::Rect frame = view.panels[panel].picture().frame;
        cv::resize(inside, mask(frame), frame.size(), 0, 0, cv::INTER_NEAREST_EXACT);
    }
    return mask;
}

}  // namespace fovea
