#include <fmt/format.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <set>

#include "figure_view.h"
#include "fovea/error.h"
#include "segmentation/salient_segments.h"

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
    const Box all = to_box(cv::Rect(0, 0, image.width, image.height));
    const float slack = 0.02F * std::max(all.x1, all.y1);
    if (std::max({-box.x0, -box.y0, box.x1 - all.x1, box.y1 - all.y1}) > slack ||
        intersection(box, all).area() == 0) {
        throw Error(
            fmt::format("{} reaches outside the image, which is {} x {}", named, image.width, image.height));
    }
}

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

std::pair<int, int> panel_and_segment(FigureView& view, int id) {
    const int panel = id / segment_ids_per_panel, segment = id % segment_ids_per_panel;
    if (id < 0 || panel >= std::ssize(view.panels) || segment > view.panels[panel].hierarchy().root()) {
        throw Error(fmt::format("the image has no segment {}", id));
    }
    return {panel, segment};
}

/// The polygon or the segments, over the figure's pixels.
cv::Mat1b selected_pixels(FigureView& view, const Selection& selection) {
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

// Kim et al. section 2.2: the segments that cross the box model its background, and those inside it its
// foreground. A segment inside is kept if its colour is nearer to the foreground's mean than to that of any
// crossing segment. That mean is then taken over the kept ones, and all are judged again.
cv::Mat1b foreground_of(const Hierarchy& hierarchy, const cv::Rect& box) {
    std::vector<int> pixels_inside(hierarchy.leaf_count());
    for (const int leaf : cv::Mat1i(hierarchy.labels(box))) ++pixels_inside[leaf];
    std::vector<int> inner, crossing;
    for (int leaf = 0; leaf < hierarchy.leaf_count(); ++leaf) {
        const double share = pixels_inside[leaf] / hierarchy.segments[leaf].moments.area;
        if (share > 0) (share > 0.85 ? inner : crossing).push_back(leaf);
    }
    std::vector<int> kept = inner;
    for (int round = 0; round < 3 && !kept.empty(); ++round) {
        cv::Vec3f sum;
        float area = 0;
        for (const int leaf : kept) {
            sum += hierarchy.segments[leaf].colour * pixels_inside[leaf];
            area += pixels_inside[leaf];
        }
        kept = inner;
        std::erase_if(kept, [&](int leaf) {
            const cv::Vec3f& colour = hierarchy.segments[leaf].colour;
            return std::ranges::any_of(crossing, [&](int other) {
                return cv::norm(colour - hierarchy.segments[other].colour) < cv::norm(colour - sum / area);
            });
        });
    }
    cv::Mat1b mask = cv::Mat1b::zeros(hierarchy.labels.size());
    for (const int leaf : kept) mask(box) |= hierarchy.mask(leaf)(box);
    return mask;
}

/// The bounding box stands in for a region that has no pixel in the working picture.
Footprint footprint_of(PanelView& panel_view, const Box& box, const cv::Mat1b& pixels, bool foreground) {
    Footprint whole_box = Footprint::of_box(panel_view.picture(), box);
    const cv::Size size = panel_view.picture().size();
    cv::Mat1b mask;
    if (foreground) mask = foreground_of(panel_view.hierarchy(), covering_rect(to_box(whole_box.box), size));
    if (!pixels.empty()) mask = resample(pixels(panel_view.picture().frame), size) > 127;
    return mask.empty() || cv::countNonZero(mask) == 0 ? whole_box : Footprint::of_mask(mask);
}

std::vector<Descriptor> characteristic_regions(PanelView& panel_view) {
    std::vector<Descriptor> regions;
    for (const int segment : characteristic_segments(panel_view.hierarchy())) {
        regions.push_back(panel_view.describe(Footprint::of_segment(panel_view.hierarchy(), segment)));
    }
    return regions;
}

}  // namespace

Example describe_example(std::string_view image, const Selection& selection, const AnalysisOptions& options) {
    const DecodedImage decoded = decode_image(image);
    require_valid(selection, decoded);
    FigureView view(decoded, {});
    std::optional<PanelView> across_panels;
    const auto whole_figure = [&]() -> PanelView& {
        if (view.panels.size() == 1) return view.panels[0];
        return across_panels.emplace(view.clean, cv::Rect({}, view.clean.size()));
    };

    if (!selection.box && selection.polygon.empty() && selection.segments.empty()) {
        PanelView& panel_view = whole_figure();
        Example example{panel_view.describe_whole(view.signature(), options.extras),
                        {},
                        characteristic_regions(panel_view)};
        for (const Pointer& pointer : view.described_pointers(options))
            example.regions.push_back(pointer.roi.descriptor);
        return example;
    }

    const cv::Mat1b pixels = selection.box ? cv::Mat1b() : selected_pixels(view, selection);
    const Box box = selection.box ? view.image.to_pixels(*selection.box) : to_box(cv::boundingRect(pixels));
    PanelView& nearest = view.panels[view.panel_at(box.centre())];
    const bool holds_it = intersection(box, to_box(nearest.picture().frame)).area() >= 0.6F * box.area();
    PanelView& panel_view = holds_it ? nearest : whole_figure();
    return {
        panel_view.describe_whole(holds_it ? nearest.reading().signature : view.signature(), options.extras),
        {panel_view.describe(footprint_of(panel_view, box, pixels, selection.foreground), options.extras)},
        characteristic_regions(panel_view)};
}

}  // namespace fovea
