// Kim et al. section 2.2: the segments that cross the box model its background, and those inside it its
// foreground.
#include "examples/foreground.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "descriptors/describe_region.h"

namespace fovea {
namespace {

// The paper keeps a segment whose colour is nearer to the foreground's mean than to any crossing segment's.
// In a scan some crossing segment has every tone, and that keeps nothing. So each segment inside gets its
// mean distance to the nearest quarter of the crossing ones, and those above Otsu's threshold are kept.
std::vector<int> foreground_leaves(const Hierarchy& hierarchy, const cv::Rect& box) {
    std::vector<int> pixels_inside(hierarchy.leaf_count());
    for (const int leaf : cv::Mat1i(hierarchy.labels(box))) ++pixels_inside[leaf];
    std::vector<int> inner, crossing;
    for (int leaf = 0; leaf < hierarchy.leaf_count(); ++leaf) {
        const double share = pixels_inside[leaf] / hierarchy.segments[leaf].moments.area;
        if (share > 0) (share > 0.85 ? inner : crossing).push_back(leaf);
    }
    if (inner.empty() || crossing.empty()) return inner;

    std::vector<uchar> unlikeness, by_pixel;
    for (const int leaf : inner) {
        std::vector<double> distances;
        distances.reserve(crossing.size());
        for (const int other : crossing)
            distances.push_back(cv::norm(hierarchy.segments[leaf].colour - hierarchy.segments[other].colour));
        std::ranges::sort(distances);
        distances.resize((distances.size() + 3) / 4);
        unlikeness.push_back(cv::saturate_cast<uchar>(2.5 * cv::mean(distances)[0]));
        by_pixel.insert(by_pixel.end(), pixels_inside[leaf], unlikeness.back());
    }
    // The crossing segments stand for the background, so that a box that hugs its object keeps all of it.
    by_pixel.resize(box.area(), 0);
    const double threshold = cv::threshold(by_pixel, by_pixel, 0, 255, cv::THRESH_OTSU);
    std::vector<int> kept;
    for (size_t i = 0; i < inner.size(); ++i) {
        if (unlikeness[i] > threshold) kept.push_back(inner[i]);
    }
    return kept;
}

}  // namespace

cv::Mat1b foreground_of(const cv::Mat& bgr, cv::Rect box) {
    // The box and its surround are segmented on their own, since the figure's segments are too coarse for a
    // small box.
    const cv::Point margin(box.width / 4 + 1, box.height / 4 + 1);
    const cv::Rect around = cv::Rect(box.tl() - margin, box.br() + margin) & cv::Rect({}, bgr.size());
    const WorkingPicture picture = make_working_picture(bgr, around, 96 * 96);
    const Hierarchy hierarchy = segment_picture(picture);
    const cv::Rect inside =
        covering_rect(to_box(Footprint::of_box(picture, to_box(box)).box), picture.size());

    cv::Mat1b kept = cv::Mat1b::zeros(picture.size()), mask = cv::Mat1b::zeros(bgr.size());
    for (const int leaf : foreground_leaves(hierarchy, inside)) kept |= hierarchy.mask(leaf);
    cv::resize(kept, kept, around.size(), 0, 0, cv::INTER_NEAREST_EXACT);
    kept(box - around.tl()).copyTo(mask(box));
    if (cv::countNonZero(mask(box)) == 0) mask(box) = 255;
    return mask;
}

}  // namespace fovea
