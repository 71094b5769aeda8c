#include "segmentation/hierarchy.h"

namespace fovea {

void Moments::add_run(int row, int begin, int end) {
    const double count = end - begin, mean_x = (begin + end) / 2.0, mean_y = row + 0.5;
    area += count;
    x += count * mean_x;
    y += count * mean_y;
    xx += count * (mean_x * mean_x + (count * count - 1) / 12);
    xy += count * mean_x * mean_y;
    yy += count * mean_y * mean_y;
}

Box Hierarchy::box_of(int segment) const {
    const Point a = to_pixels(segments[segment].box.tl()), b = to_pixels(segments[segment].box.br());
    return {a.x, a.y, b.x, b.y};
}

cv::Mat Hierarchy::mask(int segment) const {
    const Segment& s = segments[segment];
    cv::Mat inside = cv::Mat::zeros(labels.size(), CV_8U);
    cv::inRange(labels(s.box), s.first_leaf, s.end_leaf - 1, inside(s.box));
    return inside;
}

std::vector<int> Hierarchy::cut(int count) const {
    const int first_undone = root() + 2 - std::clamp(count, 1, leaf_count());
    std::vector<int> parts;
    for (int i = 0; i < first_undone; ++i) {
        if (segments[i].parent < 0 || segments[i].parent >= first_undone) parts.push_back(i);
    }
    return parts;
}

}  // namespace fovea
