#include "words/marks.h"

#include <algorithm>
#include <cstring>
#include <opencv2/imgproc.hpp>

namespace fovea {
namespace {

constexpr int block = 4;  ///< Pixels a side that share a threshold, which comes from 3 x 3 blocks.
constexpr int least_contrast = 48;
constexpr int least_side = 4, most_thickness = 90;
constexpr size_t most_marks_of_a_tone = 6000;

struct Run {
    int y, x0, x1;
    int parent;  ///< An earlier run of its component, or itself.
};

struct Component {
    int x0 = INT_MAX, x1 = 0, y0 = INT_MAX, y1 = 0;
    int area = 0, runs = 0;
    int open_ends = 0;  ///< Ends of runs that stop at a flat block, and so not at an edge.

    bool may_be_text() const {
        const int thickness = std::min(x1 - x0, y1 - y0), length = std::max(x1 - x0, y1 - y0);
        return length >= least_side && thickness <= most_thickness && length <= 12 * (thickness + 1) &&
               area >= 5 && 14 * area >= thickness * length && 5 * open_ends <= runs;
    }
    /// A bold E or F fills 70% of its box, and is told from a marker where it is large enough to be a label.
    bool is_solid() const {
        return 10 * runs <= 11 * (y1 - y0) && 20 * area >= (y1 - y0 >= 11 ? 15 : 11) * (x1 - x0) * (y1 - y0);
    }
};

/// For each block, the darkest or lightest value of it and its neighbours.
template <typename Pick>
cv::Mat1b extremes(const cv::Mat1b& grey, cv::MorphTypes spread, Pick pick) {
    cv::Mat1b blocks((grey.rows + block - 1) / block, (grey.cols + block - 1) / block);
    std::vector<uchar> buffer(blocks.cols * block);
    uchar* columns = buffer.data();
    const int width = grey.cols, count = blocks.cols;
    for (int y = 0; y < blocks.rows; ++y) {
        const auto row = [&](int i) { return grey[std::min(y * block + i, grey.rows - 1)]; };
        const uchar *a = row(0), *b = row(1), *c = row(2), *d = row(3);
        for (int x = 0; x < width; ++x) columns[x] = pick(pick(a[x], b[x]), pick(c[x], d[x]));
        std::fill(buffer.begin() + width, buffer.end(), columns[width - 1]);
        uchar* out = blocks[y];
        for (int x = 0; x < count; ++x) {
            const uchar* four = columns + x * block;
            out[x] = pick(pick(four[0], four[1]), pick(four[2], four[3]));
        }
    }
    cv::morphologyEx(blocks, blocks, spread, cv::Mat());
    return blocks;
}

int root_of(std::vector<Run>& runs, int i) {
    while (runs[i].parent != i) i = runs[i].parent = runs[runs[i].parent].parent;
    return i;
}

/// The runs of pixels that are darker than their block's threshold, joined where they touch. For light ink,
/// pixels and thresholds count down from white.
std::vector<Run> connected_runs(const cv::Mat1b& grey, const cv::Mat1b& thresholds, bool light) {
    std::vector<Run> runs;
    std::vector<uchar> limit_row(thresholds.cols * block), ink_row(grey.cols + 1);
    uchar *const limits = limit_row.data(), *const ink = ink_row.data();
    const int width = grey.cols, blocks = thresholds.cols;
    const uchar flip = light ? 255 : 0;
    for (int y = 0, above = 0; y < grey.rows; ++y) {
        if (y % block == 0) {
            const uchar* of_blocks = thresholds[y / block];
            for (int x = 0; x < blocks; ++x) std::fill_n(limits + x * block, block, of_blocks[x]);
        }
        const uchar* pixels = grey[y];
        for (int x = 0; x < width; ++x) ink[x] = uchar(pixels[x] ^ flip) < limits[x] ? 1 : 0;
        const int first = static_cast<int>(runs.size());
        for (int x = 0; const void* start = std::memchr(ink + x, 1, width - x);) {
            const int x0 = static_cast<int>(static_cast<const uchar*>(start) - ink);
            x = static_cast<int>(static_cast<const uchar*>(std::memchr(start, 0, width + 1 - x0)) - ink);
            int root = static_cast<int>(runs.size());
            runs.push_back({y, x0, x, root});
            while (above < first && runs[above].x1 < x0) ++above;
            for (int i = above; i < first && runs[i].x0 <= x; ++i) {
                const int other = root_of(runs, i);
                root = runs[std::max(root, other)].parent = std::min(root, other);
            }
        }
        above = first;
    }
    return runs;
}

void add_marks(const cv::Mat1b& grey, const cv::Mat1b& thresholds, bool light, std::vector<Mark>& marks) {
    std::vector<Run> runs = connected_runs(grey, thresholds, light);
    std::vector<Component> components;
    // From here on a run's parent is the number of its component.
    for (int i = 0; i < std::ssize(runs); ++i) {
        auto& [y, x0, x1, parent] = runs[i];
        if (parent == i) components.emplace_back();
        parent = parent == i ? static_cast<int>(components.size()) - 1 : runs[parent].parent;
        Component& c = components[parent];
        const uchar* row = thresholds[y / block];
        const int open_ends =
            int(row[std::max(x0 - 1, 0) / block] == 0) + int(row[std::min(x1, grey.cols - 1) / block] == 0);
        c = {std::min(c.x0, x0), std::max(c.x1, x1), std::min(c.y0, y),      y + 1,
             c.area + x1 - x0,   c.runs + 1,         c.open_ends + open_ends};
    }
    std::vector<int> mark_of(components.size(), -1);
    const size_t most = marks.size() + most_marks_of_a_tone;
    for (size_t i = 0; i < components.size() && marks.size() < most; ++i) {
        if (!components[i].may_be_text()) continue;
        mark_of[i] = static_cast<int>(marks.size());
        marks.push_back({{}, light, components[i].is_solid()});
        marks.back().outline.reserve(2 * (components[i].y1 - components[i].y0));
    }
    for (const auto& [y, x0, x1, component] : runs) {
        if (mark_of[component] < 0) continue;
        std::vector<cv::Point2f>& outline = marks[mark_of[component]].outline;
        if (outline.empty() || outline.back().y < y)
            outline.resize(outline.size() + 2, {x0 + 0.5F, y + 0.5F});
        outline.back().x = x1 - 0.5F;
    }
}

}  // namespace

std::vector<Mark> find_marks(const cv::Mat1b& grey) {
    const cv::Mat1b darkest =
        extremes(grey, cv::MORPH_ERODE, [](uchar a, uchar b) { return std::min(a, b); });
    const cv::Mat1b lightest =
        extremes(grey, cv::MORPH_DILATE, [](uchar a, uchar b) { return std::max(a, b); });
    const cv::Mat flat = lightest - darkest < least_contrast;
    std::vector<Mark> marks;
    for (const bool light : {false, true}) {
        // A threshold nearer to the ground than to the ink keeps thin strokes whole.
        constexpr double ink_share = 0.44;
        cv::Mat1b thresholds;
        cv::addWeighted(light ? lightest : darkest, ink_share, light ? darkest : lightest, 1 - ink_share, 0,
                        thresholds);
        if (light) cv::bitwise_not(thresholds, thresholds);
        thresholds.setTo(0, flat);
        add_marks(grey, thresholds, light, marks);
    }
    return marks;
}

}  // namespace fovea
