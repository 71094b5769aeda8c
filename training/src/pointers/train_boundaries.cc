#include <opencv2/imgproc.hpp>

#include "pointers/lessons.h"
#include "pointers/scenes.h"
#include "pointers/trace_boundaries.h"

namespace fovea {
namespace {

float distance_to_edge(cv::Point2f point, cv::Point2f from, cv::Point2f to) {
    const cv::Point2f edge = to - from;
    return length_of(from + edge * std::clamp((point - from).dot(edge) / (edge.dot(edge) + 1e-6F), 0.F, 1.F) -
                     point);
}

/// Labels each segment as the true edge that lies along it, and turns the boundary to start at the tip.
/// Empty if the boundary strays from the pointer.
std::vector<Part> true_parts(Boundary& boundary, const PointerShape& shape) {
    const float head = shape.design.head_size();
    std::vector<Part> parts;
    float stray = 0, perimeter = 0;
    for (size_t i = 0; i < boundary.size(); ++i) {
        const cv::Point2f along = boundary[(i + 1) % boundary.size()] - boundary[i],
                          middle = boundary[i] + along / 2;
        Part part = Part::noise;
        float least = 0.3F;
        for (size_t j = 0; j < shape.outline.size(); ++j) {
            const cv::Point2f from = shape.outline[j], to = shape.outline[(j + 1) % shape.outline.size()];
            const float agreement = along.dot(to - from) / (length_of(along) * length_of(to - from) + 1e-6F);
            const float cost = distance_to_edge(middle, from, to) / head + 0.8F * (1 - agreement);
            if (cost < least) std::tie(least, part) = std::pair(cost, shape.parts[j]);
        }
        parts.push_back(part);
        perimeter += length_of(along);
        if (part == Part::noise) stray += length_of(along);
    }
    const auto last_flank = std::ranges::find(parts, Part::flank_back);
    if (stray > 0.15F * perimeter || last_flank == parts.end()) return {};
    for (const bool to_tip : {false, true}) {
        const auto first = std::ranges::find(parts, to_tip ? Part::flank_out : Part::flank_back);
        if (first == parts.end()) return {};
        std::rotate(boundary.begin(), boundary.begin() + (first - parts.begin()), boundary.end());
        std::rotate(parts.begin(), first, parts.end());
    }
    const auto has = [&](Part part) { return std::ranges::count(parts, part) > 0; };
    const bool whole =
        shape.design.kind == PointerKind::arrowhead ||
        ((has(Part::shaft_out) || has(Part::bend_out)) && (has(Part::shaft_back) || has(Part::bend_back)));
    return whole ? parts : std::vector<Part>();
}

/// Makes each row of counts a density over the uniform one, in logarithms, with a floor.
void to_log_ratios(cv::Mat1f& counts, double floor) {
    for (int part = 0; part < counts.rows; ++part)
        counts.row(part) *= counts.cols / (cv::sum(counts.row(part))[0] + 1e-9);
    cv::log(counts + floor, counts);
}

/// A Parzen window, on angles that wrap.
void smooth_angles(cv::Mat1f& counts) {
    constexpr int bins = BoundaryModel::angle_bins;
    for (int part = 0; part < counts.rows; ++part) {
        cv::Mat square = counts.row(part).reshape(1, bins), wrapped;
        cv::copyMakeBorder(square, wrapped, 2, 2, 2, 2, cv::BORDER_WRAP);
        cv::GaussianBlur(wrapped, wrapped, {5, 5}, 0.55);
        wrapped(cv::Rect(2, 2, bins, bins)).copyTo(square);
    }
}

}  // namespace

BoundaryModel train_boundaries(const Corpus& corpus, int scene_count) {
    BoundaryModel model{cv::Mat1f(part_count, BoundaryModel::angle_bins * BoundaryModel::angle_bins, 0.F),
                        cv::Mat1f(part_count, BoundaryModel::length_bins, 0.F),
                        cv::Mat1f(part_count, part_count, 0.F)};
    std::array<std::vector<std::vector<int>>, 3> sequences;
    const auto count = [&](const Boundary& boundary, const std::vector<Part>& parts, PointerKind kind) {
        std::vector<int> kept, symbols;
        for (int i = 0; i < std::ssize(parts); ++i) {
            ++model.length_densities(int(parts[i]), BoundaryModel::length_bin(boundary, i));
            if (parts[i] != Part::noise) kept.push_back(i);
        }
        for (size_t k = 0; k < kept.size(); ++k) {
            const int before = kept[(k + kept.size() - 1) % kept.size()], after = kept[(k + 1) % kept.size()];
            symbols.push_back(int(parts[kept[k]]));
            ++model.angle_densities(symbols.back(),
                                    BoundaryModel::angle_bin(boundary, before, kept[k], after));
            ++model.successors(symbols.back(), int(parts[after]));
        }
        if (!kept.empty()) sequences.at(size_t(kind)).push_back(symbols);
    };
    // The densities are ratios to those of any boundary at all, which is counted where no pointer is.
    cv::Mat1f any_angles(1, model.angle_densities.cols, 0.F),
        any_lengths(1, model.length_densities.cols, 0.F);
    Chance chance(3);
    for (int i = 0; i < scene_count; ++i) {
        const Scene scene = drawn_scene(corpus.backgrounds, 160, chance);
        const PointerShape nothing = place_pointer({}, chance.point_in(scene.pixels.size()), chance.angle());
        const Paint tissue{colour_at(scene.pixels, nothing.tip - nothing.direction * 4)};
        for (const Boundary& boundary : trace_boundaries(scene.pixels, nothing, tissue)) {
            for (int j = 0; j < std::ssize(boundary); ++j) {
                ++any_angles(BoundaryModel::angle_bin(boundary, j - 1, j, j + 1));
                ++any_lengths(BoundaryModel::length_bin(boundary, j));
            }
        }
        for (const Mark& mark : scene.marks) {
            if (!mark.design || mark.kind == PointerKind::asterisk) continue;
            const PointerShape shape = place_pointer(*mark.design, mark.tip, angle_of(mark.direction));
            for (Boundary& boundary : trace_boundaries(scene.pixels, shape, mark.paint)) {
                const std::vector<Part> parts = true_parts(boundary, shape);
                count(boundary, parts, mark.kind);
            }
        }
    }
    smooth_angles(model.angle_densities);
    to_log_ratios(model.angle_densities, 0.003);
    to_log_ratios(model.length_densities, 0.003);
    smooth_angles(any_angles);
    to_log_ratios(any_angles, 0.15);
    to_log_ratios(any_lengths, 0.3);
    model.angle_densities -= cv::repeat(any_angles, part_count, 1);
    model.length_densities -= cv::repeat(any_lengths, part_count, 1);
    to_log_ratios(model.successors, 0.001);
    model.successors -= std::log(part_count);
    // The numbers of states are the paper's.
    for (size_t kind = 0; kind < sequences.size(); ++kind)
        model.classes[kind] = HiddenMarkov::fit(PointerKind(kind) == PointerKind::arrowhead ? 3 : 7,
                                                part_count, sequences[kind]);
    return model;
}

}  // namespace fovea
