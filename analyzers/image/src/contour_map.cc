#include <opencv2/imgproc.hpp>

#include "figure_view.h"
#include "fovea/analysis_picture.h"

namespace fovea {
namespace {

/// The height at which two leaves join.
uchar parting_strength(const Hierarchy& hierarchy, int leaf, int other) {
    const Segment* segment = &hierarchy.segments[leaf];
    while (other < segment->first_leaf || other >= segment->end_leaf)
        segment = &hierarchy.segments[segment->parent];
    return std::max<uchar>(1, cv::saturate_cast<uchar>(segment->strength * 255));
}

/// Draws one panel into its own part of the map, which has a frame.
void draw_contours(const Hierarchy& hierarchy, cv::Mat1b map) {
    const cv::Size size(map.cols / 2, map.rows / 2);
    const auto source = [](int i, int length, int working) {
        return static_cast<int>((i + 0.5) * working / length);
    };
    const auto leaf_at = [&](int x, int y) {
        return hierarchy.labels.at<int>(source(y, size.height, hierarchy.labels.rows),
                                        source(x, size.width, hierarchy.labels.cols));
    };
    // A side raises the corners at both of its ends too, so that contours are closed.
    const auto raise = [&](cv::Point side, cv::Point along, int leaf, int other) {
        if (leaf == other) return;
        const uchar strength = parting_strength(hierarchy, leaf, other);
        for (const cv::Point cell : {side - along, side, side + along})
            map(cell) = std::max(map(cell), strength);
    };
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (x > 0) raise({2 * x, 2 * y + 1}, {0, 1}, leaf_at(x, y), leaf_at(x - 1, y));
            if (y > 0) raise({2 * x + 1, 2 * y}, {1, 0}, leaf_at(x, y), leaf_at(x, y - 1));
        }
    }
    cv::rectangle(map, cv::Rect({}, map.size()), 255);
}

}  // namespace

std::string contour_map_png(std::string_view image) {
    FigureView view(decode_image(image), {});
    const cv::Size size(view.image.width, view.image.height);
    cv::Mat1b map = cv::Mat1b::zeros(2 * size.height + 1, 2 * size.width + 1);
    for (PanelView& panel : view.panels) {
        const cv::Rect frame = covering_rect(view.image.to_original(to_box(panel.picture().frame)), size);
        draw_contours(panel.hierarchy(),
                      map({2 * frame.x, 2 * frame.y, 2 * frame.width + 1, 2 * frame.height + 1}));
    }
    return encode_png(map);
}

}  // namespace fovea
