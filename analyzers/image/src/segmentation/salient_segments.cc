#include "segmentation/salient_segments.h"

#include <algorithm>
#include <cmath>

namespace fovea {
namespace {

float area_share(const Hierarchy& hierarchy, int segment) {
    return hierarchy.segments[segment].moments.area / hierarchy.labels.total();
}

float lifetime(const Hierarchy& hierarchy, int segment) {
    return hierarchy.segments[hierarchy.segments[segment].parent].strength -
           hierarchy.segments[segment].strength;
}

/// The log odds, less a constant, that an author would point at it: a compact, central segment of a lesion's
/// size and middling tone, with a clear edge. The weights are a logistic regression's on
/// pointers-train.jsonl, rounded.
float saliency(const Hierarchy& hierarchy, int index) {
    const Segment& segment = hierarchy.segments[index];
    const cv::Size size = hierarchy.labels.size();
    const float extent = std::log(static_cast<float>(segment.box.area()) / size.area() / 0.038F);
    const cv::Point2f centre = segment.moments.centroid();
    const float dx = centre.x / size.width - 0.5F, dy = centre.y / size.height - 0.5F;
    const float fill = segment.moments.area / segment.box.area(), tone = segment.colour[0] / 100 - 0.6F;
    const float elongation = std::abs(std::log(static_cast<float>(segment.box.width) / segment.box.height));
    return 3 * hierarchy.segments[segment.parent].strength + 4 * segment.contrast + 2 * std::log(fill) -
           0.35F * extent * extent - 12 * (dx * dx + dy * dy) - 4 * tone * tone - 0.8F * elongation;
}

}  // namespace

int level_of(const Hierarchy& hierarchy, int segment) {
    const int parent = hierarchy.segments[segment].parent;
    const int first_cut = parent < 0 ? 1 : hierarchy.root() - parent + 2;
    return static_cast<int>(std::lower_bound(level_sizes.begin(), level_sizes.end() - 1, first_cut) -
                            level_sizes.begin());
}

std::vector<int> characteristic_segments(const Hierarchy& hierarchy) {
    std::vector<int> large;
    for (int i = 0; i < hierarchy.root(); ++i) {
        if (area_share(hierarchy, i) > 0.3F && area_share(hierarchy, i) < 0.95F) large.push_back(i);
    }
    if (large.empty()) return large;
    std::ranges::stable_sort(large, std::greater{},
                             [&](int segment) { return lifetime(hierarchy, segment); });
    const auto second = std::ranges::find_if(large, [&](int segment) {
        const Segment &a = hierarchy.segments[large[0]], &b = hierarchy.segments[segment];
        const bool nested = a.first_leaf < b.end_leaf && b.first_leaf < a.end_leaf;
        return !nested || std::abs(area_share(hierarchy, large[0]) - area_share(hierarchy, segment)) > 0.15F;
    });
    return second == large.end() ? std::vector{large[0]} : std::vector{large[0], *second};
}

std::vector<SalientSegment> salient_segments(const Hierarchy& hierarchy, int count) {
    std::vector<SalientSegment> chosen, candidates;
    for (const int segment : characteristic_segments(hierarchy)) {
        if (3 * std::ssize(chosen) < count) chosen.push_back({segment, saliency(hierarchy, segment)});
    }
    for (int i = 0; i < hierarchy.root(); ++i) {
        if (area_share(hierarchy, i) <= 0.3F) candidates.push_back({i, saliency(hierarchy, i)});
    }
    std::ranges::stable_sort(candidates, std::greater{}, &SalientSegment::saliency);
    for (const SalientSegment& candidate : candidates) {
        if (std::ssize(chosen) >= count) break;
        const auto repeats = [&](const SalientSegment& other) {
            return overlap(hierarchy.box_of(candidate.segment), hierarchy.box_of(other.segment)) > 0.4F;
        };
        if (std::ranges::none_of(chosen, repeats)) chosen.push_back(candidate);
    }
    return chosen;
}

}  // namespace fovea
