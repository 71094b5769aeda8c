#include <algorithm>
#include <cmath>
#include <numeric>

#include "segmentation/hierarchy.h"
#include "segmentation/region_graph.h"

namespace fovea {
namespace {

float harmonic_size(float a, float b) {
    return a * b / (a + b);
}

/// Merges basins into at most `target` leaves, by boundary strength, size and mean colour.
/// Gives the sums of L*, a* and b* over each leaf, and its area.
std::vector<cv::Vec4f> merge_basins(const WorkingPicture& picture, int target, RegionGraph& graph,
                                    cv::Mat1i& labels) {
    std::vector<cv::Vec4f> sums(graph.remaining());
    int* label = labels[0];
    const size_t total = labels.total();
    const bool grey = picture.is_grey();
    const float *lightness = picture.lab()[0][0], *green_red = picture.lab()[grey ? 0 : 1][0],
                *blue_yellow = picture.lab()[grey ? 0 : 2][0];
    for (size_t i = 0; i < total; ++i)
        sums[label[i]] += cv::Vec4f(lightness[i], grey ? 0 : green_red[i], grey ? 0 : blue_yellow[i], 1);
    const auto cost = [&](const Border& border) {
        const cv::Vec4f &a = sums[border.a], &b = sums[border.b];
        const cv::Vec4f step = a * (1 / a[3]) - b * (1 / b[3]);
        return (border.strength / border.length + 0.02F) * std::sqrt(harmonic_size(a[3], b[3])) *
               (std::sqrt(step.dot(step)) + 2);
    };
    graph.merge(target, 0.8F, cost, [&](const Border& border) { sums[border.a] += sums[border.b]; });
    const std::vector<int> leaf_of = graph.renumber();
    for (size_t i = 0; i < total; ++i) label[i] = leaf_of[label[i]];
    // A leaf's sums are stored at the index of its first basin.
    std::vector<cv::Vec4f> leaf_sums(graph.remaining());
    for (size_t basin = sums.size(); basin-- > 0;) leaf_sums[leaf_of[basin]] = sums[basin];
    return leaf_sums;
}

/// Soft histograms of L*, a*, b* and texture.
struct Appearance {
    static constexpr int bins = 16, cues = 4;
    std::array<float, bins * cues> counts{}, roots{};  ///< roots = sqrt(counts / total).

    void take_roots(double area) {
        const float scale = 1 / area;
        for (size_t i = 0; i < counts.size(); ++i) roots[i] = std::sqrt(counts[i] * scale);
    }
    /// The sum of the squared Hellinger distances.
    float distance(const Appearance& other) const {
        std::array<float, bins> sums{};
        for (int cue = 0; cue < cues; ++cue) {
            for (int i = 0; i < bins; ++i) {
                const float step = roots[cue * bins + i] - other.roots[cue * bins + i];
                sums[i] += step * step;
            }
        }
        return std::reduce(sums.begin(), sums.end()) / 2;
    }
};

std::vector<Appearance> leaf_appearances(const WorkingPicture& picture, const Boundaries& boundaries,
                                         const cv::Mat1i& labels, const std::vector<Segment>& leaves) {
    std::vector<Appearance> appearances(leaves.size());
    const int* label = labels[0];
    const auto count = [&](int cue, const cv::Mat1f& plane, float low, float high) {
        const float* value = plane[0];
        const float scale = (Appearance::bins - 1) / (high - low);
        // Linear interpolation between bins. Each bin counts the pixels between it and the next, and sums
        // their fractional positions, which is the weight that moves to the next.
        std::vector<cv::Vec2f> cells(leaves.size() * Appearance::bins);
        for (size_t i = 0, end = plane.total(); i < end; ++i) {
            const int place = std::clamp(static_cast<int>((value[i] - low) * scale * 256), 0,
                                         (Appearance::bins - 1) * 256 - 1);
            cells[label[i] * Appearance::bins + (place >> 8)] += cv::Vec2f(1, (place & 255) / 256.F);
        }
        for (size_t leaf = 0; leaf < leaves.size(); ++leaf) {
            const cv::Vec2f* cell = &cells[leaf * Appearance::bins];
            float* counts = &appearances[leaf].counts[cue * Appearance::bins];
            for (int bin = 0; bin < Appearance::bins; ++bin)
                counts[bin] = cell[bin][0] - cell[bin][1] + (bin > 0 ? cell[bin - 1][1] : 0);
        }
    };
    count(0, picture.lab()[0], 0, 100);
    for (size_t c = 1; c < picture.lab().size(); ++c) count(c, picture.lab()[c], -40, 60);
    count(3, boundaries.texture, 0, 1.5F);
    for (size_t i = 0; i < leaves.size(); ++i) appearances[i].take_roots(leaves[i].moments.area);
    return appearances;
}

std::vector<Segment> measure_leaves(const std::vector<cv::Vec4f>& sums, const cv::Mat1i& labels,
                                    const RegionGraph& graph) {
    std::vector<Segment> leaves(graph.remaining());
    std::vector<int> ends(labels.cols);
    for (int y = 0; y < labels.rows; ++y) {
        const int* label = labels[y];
        int runs = 0;
        for (int x = 1; x < labels.cols; ++x) {
            ends[runs] = x;
            runs += static_cast<int>(label[x] != label[x - 1]);
        }
        ends[runs++] = labels.cols;
        for (int run = 0, begin = 0; run < runs; begin = ends[run++]) {
            Segment& leaf = leaves[label[begin]];
            leaf.moments.add_run(y, begin, ends[run]);
            leaf.box |= cv::Rect(begin, y, ends[run] - begin, 1);
        }
    }
    for (const Border& border : graph.borders()) {
        for (const int side : {border.a, border.b}) {
            leaves[side].perimeter += border.length;
            leaves[side].contrast += border.strength;
        }
    }
    for (size_t i = 0; i < leaves.size(); ++i) {
        Segment& leaf = leaves[i];
        leaf.colour = cv::Vec3f(sums[i].val) / sums[i][3];
        leaf.contrast /= std::max(1.F, leaf.perimeter);
    }
    return leaves;
}

Segment merged(const std::vector<Segment>& segments, int left, int right, const Border& border) {
    const Segment &a = segments[left], &b = segments[right];
    Segment both{.left = left, .right = right, .moments = a.moments + b.moments, .box = a.box | b.box};
    both.strength = std::max({border.cost / (border.cost + 0.1F), a.strength, b.strength});
    both.colour = (a.colour * a.moments.area + b.colour * b.moments.area) / both.moments.area;
    both.perimeter = a.perimeter + b.perimeter - 2 * border.length;
    const float strength = a.contrast * a.perimeter + b.contrast * b.perimeter - 2 * border.strength;
    both.contrast = both.perimeter > 0 ? std::max(0.F, strength / both.perimeter) : 0;
    return both;
}

/// Puts the merges in order of strength, and numbers the leaves so that each segment covers a run of them.
void put_in_order(Hierarchy& hierarchy) {
    std::vector<Segment>& segments = hierarchy.segments;
    const int leaves = hierarchy.leaf_count();
    std::vector<int> sizes(segments.size(), 1), order(segments.size()), number(segments.size());
    for (size_t i = leaves; i < segments.size(); ++i)
        sizes[i] = sizes[segments[i].left] + sizes[segments[i].right];
    for (int i = hierarchy.root(); i >= 0; --i) {
        Segment& segment = segments[i];
        segment.end_leaf = segment.first_leaf + sizes[i];
        if (i < leaves) {
            order[segment.first_leaf] = i;
            continue;
        }
        order[i] = segments[segment.left].parent = segments[segment.right].parent = i;
        segments[segment.left].first_leaf = segment.first_leaf;
        segments[segment.right].first_leaf = segment.first_leaf + sizes[segment.left];
    }
    std::stable_sort(order.begin() + leaves, order.end(),
                     [&](int a, int b) { return segments[a].strength < segments[b].strength; });
    for (size_t i = 0; i < order.size(); ++i) number[order[i]] = static_cast<int>(i);
    std::vector<Segment> ordered;
    ordered.reserve(segments.size());
    for (const int old : order) {
        Segment& segment = ordered.emplace_back(segments[old]);
        for (int* link : {&segment.parent, &segment.left, &segment.right})
            *link = *link < 0 ? -1 : number[*link];
    }
    segments = std::move(ordered);
    int* label = hierarchy.labels.ptr<int>();
    for (size_t i = 0, end = hierarchy.labels.total(); i < end; ++i) label[i] = number[label[i]];
}

}  // namespace

// An ultrametric contour map after Arbelaez, Maire, Fowlkes and Malik, "From contours to regions" (CVPR
// 2009). Their spectral step takes seconds. What it adds, that a boundary matters when it parts two large,
// unlike regions, is in the cost of a merge here:
//     cost = b * sqrt(h + 0.05) * (m n / (m + n))^(1/4),
// with b the mean strength of the shared boundary, h the squared Hellinger distance between the regions'
// histograms, and m and n their shares of the picture. A merge's height is cost / (cost + 0.1), and never
// below its children's.
Hierarchy segment_picture(const WorkingPicture& picture) {
    const Boundaries boundaries = find_boundaries(picture);
    cv::Mat1i labels;
    const int basins = label_basins(boundaries.relief, picture.lab()[0], labels);
    RegionGraph graph(labels, basins, boundaries);
    const float total = labels.total();
    const std::vector<cv::Vec4f> sums =
        merge_basins(picture, std::min<int>(most_leaves, total / 64), graph, labels);

    Hierarchy hierarchy{picture.frame, labels, measure_leaves(sums, labels, graph)};
    std::vector<Segment>& segments = hierarchy.segments;
    std::vector<Appearance> appearances = leaf_appearances(picture, boundaries, labels, segments);
    std::vector<int> segment_of(segments.size());
    std::iota(segment_of.begin(), segment_of.end(), 0);
    segments.reserve(2 * segments.size());
    const auto cost = [&](const Border& border) {
        const float size = harmonic_size(segments[segment_of[border.a]].moments.area,
                                         segments[segment_of[border.b]].moments.area);
        const float unlikeness = appearances[border.a].distance(appearances[border.b]) + 0.05F;
        return border.strength / border.length * std::sqrt(unlikeness * std::sqrt(size / total));
    };
    graph.merge(1, 0.15F, cost, [&](const Border& border) {
        segments.push_back(merged(segments, segment_of[border.a], segment_of[border.b], border));
        segment_of[border.a] = hierarchy.root();
        Appearance& kept = appearances[border.a];
        for (size_t i = 0; i < kept.counts.size(); ++i) kept.counts[i] += appearances[border.b].counts[i];
        kept.take_roots(segments.back().moments.area);
    });
    put_in_order(hierarchy);
    return hierarchy;
}

Hierarchy segment_image(const cv::Mat& pixels, cv::Rect frame) {
    return segment_picture(make_working_picture(pixels, frame));
}

}  // namespace fovea
