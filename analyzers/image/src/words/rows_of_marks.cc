#include "words/rows_of_marks.h"

#include <algorithm>
#include <optional>

namespace fovea {
namespace {

constexpr float least_mark_height = 3.9F, least_row_height = 5.9F, most_height = 90;

/// An extent in the frame of the text: x runs along it, and y down.
struct Stretch {
    Box box;
    bool light;
    std::vector<int> marks;
    float tallest = box.height();
};

Box extent_of(const Mark& mark, cv::Point2f along) {
    Box box{FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (const cv::Point2f point : mark.outline) {
        const float x = point.dot(along), y = point.y * along.x - point.x * along.y;
        box = {std::min(box.x0, x), std::min(box.y0, y), std::max(box.x1, x), std::max(box.y1, y)};
    }
    return {box.x0 - 0.5F, box.y0 - 0.5F, box.x1 + 0.5F, box.y1 + 0.5F};
}

/// How well a mark continues a row, from 0 (not at all) to 1: the share of their joint height that both
/// cover.
float fit(const Stretch& row, const Box& mark) {
    const float shared = std::min(row.box.y1, mark.y1) - std::max(row.box.y0, mark.y0);
    const float joint = row.box.height() + mark.height() - shared,
                tallest = std::max(row.tallest, mark.height());
    const bool fits = shared >= 0.5F * std::min(row.box.height(), mark.height()) &&
                      joint <= 1.45F * tallest + 1 && mark.height() <= 1.9F * row.box.height() + 1 &&
                      mark.height() >= 0.4F * row.tallest &&
                      mark.x0 - row.box.x1 <= std::min(tallest, 1.2F * row.box.height()) + 1;
    const bool is_framed_by_it = mark.x1 < row.box.x1 - 2 && mark.y0 > row.box.y0 + 1 &&
                                 mark.y1 < row.box.y1 - 1 && mark.height() < 0.8F * row.tallest;
    return fits && !is_framed_by_it ? shared / joint : 0;
}

/// Takes from a row the panel's letter that merely stands next to it: before an upright row of smaller
/// marks, or above the title of a vertical axis. Gives it as a row of its own.
std::optional<Stretch> take_panel_letter(Stretch& row, const std::vector<Mark>& marks, cv::Point2f along) {
    const bool upright = along.x == 1;
    if (row.marks.size() < 2 || (!upright && along.x != 0)) return {};
    const auto end = upright ? row.marks.begin() : row.marks.end() - 1;
    const Box letter = extent_of(marks[*end], along);
    Box rest{FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX};
    float tallest = 0;
    for (const int mark : row.marks) {
        if (mark == *end) continue;
        const Box box = extent_of(marks[mark], along);
        rest = {std::min(rest.x0, box.x0), std::min(rest.y0, box.y0), std::max(rest.x1, box.x1),
                std::max(rest.y1, box.y1)};
        tallest = std::max(tallest, box.height());
    }
    const float size = upright ? letter.height() : letter.width(),
                gap = upright ? rest.x0 - letter.x1 : letter.x0 - rest.x1;
    if (size < std::max(11.F, (upright ? 1.25F : 0.85F) * tallest) || gap < 0.3F * size) return {};
    Stretch taken{letter, row.light, {*end}};
    row.box = rest;
    row.marks.erase(end);
    return taken;
}

}  // namespace

std::vector<RowOfMarks> rows_of_marks(const std::vector<Mark>& marks, std::span<const int> chosen,
                                      cv::Point2f along) {
    std::vector<std::pair<Box, int>> extents;
    for (const int i : chosen) {
        const Box box = extent_of(marks[i], along);
        if (box.height() >= least_mark_height && box.height() <= most_height) extents.emplace_back(box, i);
    }
    std::ranges::stable_sort(extents, {}, [](const auto& extent) { return extent.first.x0; });

    std::vector<Stretch> stretches;
    std::vector<size_t> open;  // Those that end near enough for a later mark to join them.
    for (const auto& [box, i] : extents) {
        Stretch* best = nullptr;
        float best_fit = 0;
        size_t kept = 0;
        for (const size_t candidate : open) {
            Stretch& row = stretches[candidate];
            if (box.x0 - row.box.x1 > 1.2F * row.box.height() + 1) continue;
            open[kept++] = candidate;
            if (row.box.y0 >= box.y1 || row.box.y1 <= box.y0 || row.light != marks[i].light) continue;
            if (const float value = fit(row, box); value > best_fit) {
                best = &row;
                best_fit = value;
            }
        }
        open.resize(kept);
        if (best == nullptr) {
            open.push_back(stretches.size());
            stretches.push_back({box, marks[i].light, {i}});
            continue;
        }
        best->box = {best->box.x0, std::min(best->box.y0, box.y0), std::max(best->box.x1, box.x1),
                     std::max(best->box.y1, box.y1)};
        best->tallest = std::max(best->tallest, box.height());
        best->marks.push_back(i);
    }

    for (size_t i = 0, count = stretches.size(); i < count; ++i) {
        if (auto letter = take_panel_letter(stretches[i], marks, along))
            stretches.push_back(std::move(*letter));
    }

    std::vector<RowOfMarks> rows;
    for (auto& [box, light, members, tallest] : stretches) {
        if (box.height() < least_row_height) continue;
        LineFrame frame{{}, along, box.width(), box.height(), light};
        frame.origin = along * box.x0 + frame.down() * box.y0;
        rows.push_back({frame, std::move(members)});
    }
    return rows;
}

}  // namespace fovea
