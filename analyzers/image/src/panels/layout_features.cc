#include "panels/layout_features.h"

#include <algorithm>
#include <array>
#include <utility>

namespace fovea {
namespace {

constexpr float absent = -1;
using Line = Sheet::Line;

template <class... Values>
void add(Features& features, Values... values) {
    (features.push_back(static_cast<float>(values)), ...);
}

float ratio(int a, int b) {
    return static_cast<float>(a) / static_cast<float>(std::max(1, b));
}

/// 1 for equal sizes.
float evenness(int a, int b) {
    return ratio(std::min(a, b), std::max(a, b));
}

float evenness(const Cut& cut) {
    return evenness(Sheet::extent(cut.first, cut.axis), Sheet::extent(cut.second, cut.axis));
}

std::span<const Line> between(std::span<const Line> lines, int begin, int end) {
    const int size = static_cast<int>(lines.size());
    begin = std::clamp(begin, 0, size - 1);
    return lines.subspan(begin, std::clamp(end, begin + 1, size) - begin);
}

float mean(std::span<const Line> lines, float Line::*measure) {
    float sum = 0;
    for (const Line& line : lines) sum += line.*measure;
    return sum / static_cast<float>(lines.size());
}

float peak(std::span<const Line> lines, float Line::*measure) {
    return std::ranges::max(lines, {}, measure).*measure;
}

/// The correlation of two boxes' ink, or their tone if they are all ink, on a grid laid over each.
float likeness(const Sheet& sheet, const CoarseMap& map, cv::Rect a, cv::Rect b, cv::Size grid) {
    std::array<std::array<float, 36>, 2> values{};
    const bool filled = std::min(sheet.ink_share(a), sheet.ink_share(b)) > 0.9F;
    for (int side = 0; side < 2; ++side) {
        const cv::Rect box = side == 0 ? a : b;
        const auto corner = [&](int x, int y) {
            return box.tl() + cv::Point(box.width * x / grid.width, box.height * y / grid.height);
        };
        for (int y = 0; y < grid.height; ++y) {
            for (int x = 0; x < grid.width; ++x) {
                const cv::Rect cell(corner(x, y), corner(x + 1, y + 1));
                values[side][y * grid.width + x] =
                    filled ? map.look(cell).tone : std::sqrt(sheet.ink_share(cell));
            }
        }
    }
    return correlation(values[0].data(), values[1].data(), grid.area());
}

}  // namespace

LayoutEvidence::LayoutEvidence(const cv::Mat& pixels, const std::vector<SubCaption>& parts)
    : sheet_(pixels),
      map_(pixels, sheet_),
      content_(sheet_.trimmed(sheet_.bounds())),
      side_(static_cast<float>(std::max({1, content_.width, content_.height}))) {
    if (parts.empty()) return;
    const std::string& label = parts[0].label;
    if (label.size() == 1) {
        lettered_parts_ = static_cast<int>(parts.size());
    } else {
        placed_axis_ = label == "left" || label == "right" ? Sheet::columns : Sheet::rows;
    }
}

void LayoutEvidence::read_letters(const std::vector<IsolatedLetter>& candidates) {
    run_ = find_letter_run(candidates, content_, lettered_parts_);

    boxes_.clear();
}

Survey LayoutEvidence::survey(cv::Rect box) {
    const std::array<Lines, 2> lines{sheet_.lines(box, Sheet::rows), sheet_.lines(box, Sheet::columns)};
    Survey survey;
    Features shared = of_box(box);
    add_figure(shared);
    add(shared, box == content_);
    survey.as_panel = shared;
    add_surroundings(survey.as_panel, box);
    const bool insist =
        box.area() * std::max<double>(lettered_parts_, run_.letters.size()) > 1.5 * content_.area();
    for (const Sheet::Axis axis : {Sheet::rows, Sheet::columns}) {
        const std::vector<Cut> cuts = candidate_cuts(sheet_, box, axis, lines[axis], run_, insist);
        add_strongest_cuts(survey.as_panel, cuts, axis, lines[axis]);
        survey.cuts.insert(survey.cuts.end(), cuts.begin(), cuts.end());
    }
    for (const Cut& cut : survey.cuts) {
        Features& features = survey.of_cuts.emplace_back();
        features.reserve(UINT8_MAX);
        for (const Features* part : {&std::as_const(shared), &of_box(cut.first), &of_box(cut.second)})
            features.insert(features.end(), part->begin(), part->end());
        add_line(features, box, cut, lines[cut.axis]);
        add_rivals(features, cut, survey.cuts);
        add_neighbours(features, box, cut);
        add_likeness(features, box, cut);
    }
    return survey;
}

void LayoutEvidence::add_figure(Features& features) const {
    const int letters = static_cast<int>(run_.letters.size());
    add(features, lettered_parts_, placed_axis_, letters,
        lettered_parts_ > 0 ? ratio(letters, lettered_parts_) : absent, run_.merit);
    if (letters == 0) return add(features, absent, absent, absent);
    const cv::Rect first = run_.letters[0].box;
    add(features, length(first.height), length(first.x - content_.x), length(first.y - content_.y));
}

const Features& LayoutEvidence::of_box(cv::Rect box) {
    Features& features = boxes_[{box.x, box.y, box.width, box.height}];
    if (!features.empty()) return features;
    const float area = ratio(box.area(), content_.area());
    const CoarseMap::Look look = map_.look(box);
    add(features, length(box.width), length(box.height), ratio(box.width, box.height), area,
        lettered_parts_ > 0 ? area * static_cast<float>(lettered_parts_) : absent, sheet_.ink_share(box),
        look.tone, look.dark, look.coloured, look.shaded);
    add_blobs(features, box);
    add_letters(features, box);
    return features;
}

/// A plot or picture is one large blob, while a key or a block of labels has only small ones.
void LayoutEvidence::add_blobs(Features& features, cv::Rect box) const {
    cv::Rect largest;
    int second = 0, large = 0, covered = 0;
    for (const cv::Rect& blob : map_.blobs()) {
        const cv::Rect part = blob & box;
        if (part.empty()) continue;
        second = std::max(second, std::min(part.area(), largest.area()));
        if (part.area() > largest.area()) largest = part;
        if (12 * part.area() > box.area()) {
            ++large;
            covered += part.area();
        }
    }
    add(features, ratio(largest.width, box.width), ratio(largest.height, box.height),
        ratio(largest.area(), box.area()), ratio(second, largest.area()), large, ratio(covered, box.area()));
}

/// How many letters the box holds, and where the first of them stands in it.
void LayoutEvidence::add_letters(Features& features, cv::Rect box) const {
    const auto inside = [&](const PanelLetter& letter) { return box.contains(letter.centre()); };
    const auto first = std::ranges::find_if(run_.letters, inside);
    if (first == run_.letters.end())
        return add(features, run_.letters.empty() ? absent : 0, absent, absent, absent, absent);
    const cv::Point offset = first->box.tl() - box.tl();
    add(features, std::ranges::count_if(run_.letters, inside), length(offset.x), length(offset.y),
        ratio(first->centre().x - box.x, box.width), ratio(first->centre().y - box.y, box.height));
}

/// For each edge, the ink just inside it and in two bands outside it.
void LayoutEvidence::add_surroundings(Features& features, cv::Rect box) const {
    for (const Sheet::Axis axis : {Sheet::rows, Sheet::columns}) {
        const int size = Sheet::extent(box, axis), near = std::max(3, static_cast<int>(side_) / 80),
                  far = 4 * near;
        for (const auto& [begin, end] : {std::pair{0, 3},
                                         {-near, 0},
                                         {-far, 0},
                                         {size - 3, size},
                                         {size, size + near},
                                         {size, size + far}}) {
            const cv::Rect band = Sheet::slice(box, axis, begin, end) & content_;
            add(features, band.empty() ? absent : sheet_.ink_share(band));
        }
    }
}

void LayoutEvidence::add_strongest_cuts(Features& features, const std::vector<Cut>& cuts, Sheet::Axis axis,
                                        const Lines& lines) const {
    float widest = 0, even_gutter = 0, even_crossed = 0, even_seam = 0, even_dark = 0, alike = absent;
    for (const Cut& cut : cuts) {
        const float width = length(cut.end - cut.begin), even = std::min(1.F, 2 * evenness(cut));
        const auto raise = [](float& most, float value) { most = std::max(most, value); };
        if (cut.kind == Cut::gutter) {
            raise(widest, width);
            raise(even_gutter, even * width);
        }
        if (cut.kind == Cut::crossed_gutter) raise(even_crossed, even * (1 - lines[cut.begin].ink));
        if (cut.kind == Cut::dark_gutter) raise(even_dark, even);
        raise(even_seam, even * peak(between(lines, cut.begin - 2, cut.begin + 2), &Line::step));
        if (evenness(cut) > 0.7F) raise(alike, likeness(sheet_, map_, cut.first, cut.second, {6, 6}));
    }
    add(features, widest, even_gutter, even_crossed, even_seam, even_dark, alike,
        ratio(Sheet::extent(content_, axis), static_cast<int>(lines.size())));
}

/// The cut's place, and the lines on and beside it.
void LayoutEvidence::add_line(Features& features, cv::Rect box, const Cut& cut, const Lines& lines) const {
    const int size = static_cast<int>(lines.size()), width = cut.end - cut.begin,
              middle = (cut.begin + cut.end) / 2;
    const Sheet::Axis along = Sheet::other(cut.axis);
    const int first = Sheet::extent(cut.first, cut.axis), second = Sheet::extent(cut.second, cut.axis);
    // In a row of equal panels, one side is a whole number of times the other.
    const float times = ratio(std::max(first, second) + width, std::min(first, second) + width);
    add(features, cut.kind, cut.axis, placed_axis_ < 0 ? absent : placed_axis_ == cut.axis,
        ratio(middle, size), length(width), ratio(width, size), evenness(cut),
        std::abs(times - std::round(times)), length(std::min(first, second)),
        evenness(Sheet::extent(cut.first, along), Sheet::extent(cut.second, along)),
        ratio(std::min(first, second), Sheet::extent(box, along)));

    const auto on = between(lines, cut.begin, cut.end), around = between(lines, cut.begin - 2, cut.end + 2);
    add(features, mean(on, &Line::ink), mean(on, &Line::ink) * length(Sheet::extent(box, along)),
        mean(on, &Line::dark), mean(on, &Line::busy), peak(around, &Line::step), peak(around, &Line::rule),
        sheet_.continuity(box, cut.axis, middle));
    const int near = std::max(4, static_cast<int>(side_) / 60), far = 4 * near;
    for (const auto& [edge, way] : {std::pair{cut.begin, -1}, {cut.end, 1}}) {
        const auto band = [&, edge = edge, way = way](int depth) {
            return between(lines, std::min(edge, edge + way * depth), std::max(edge, edge + way * depth));
        };
        add(features, peak(band(3), &Line::ink), mean(band(near), &Line::ink), mean(band(near), &Line::busy),
            mean(band(near), &Line::dark), mean(band(far), &Line::ink), peak(band(far), &Line::ink));
    }
    // A line that runs on through the whole figure is likelier to be part of its grid.
    const int offset = Sheet::start(box, cut.axis) - Sheet::start(content_, cut.axis);
    add(features, sheet_.ink_share(Sheet::slice(content_, cut.axis, offset + middle, offset + middle + 1)));
}

/// How the cut compares with the box's other cuts.
void LayoutEvidence::add_rivals(Features& features, const Cut& cut, const std::vector<Cut>& cuts) const {
    std::array<int, 2> widest{}, gutters{};
    int wider = 0, seams = 0, before = INT16_MAX, after = INT16_MAX, widest_near = 0;
    for (const Cut& rival : cuts) {
        if (&rival == &cut) continue;
        const int width = rival.end - rival.begin;
        const bool parallel = rival.axis == cut.axis;
        seams += int{rival.kind == Cut::seam};
        if (rival.kind != Cut::gutter) continue;
        ++gutters[parallel];
        widest[parallel] = std::max(widest[parallel], width);
        if (!parallel) continue;
        wider += int{width > cut.end - cut.begin};
        const int gap = std::max(rival.begin - cut.end, cut.begin - rival.end);
        int& nearest = rival.begin < cut.begin ? before : after;
        nearest = std::min(nearest, gap);
        if (length(gap) < 0.08F) widest_near = std::max(widest_near, width);
    }
    const int width = cut.end - cut.begin;
    add(features, gutters[0], gutters[1], seams, wider, ratio(width, widest[0] + width),
        ratio(width, widest[1] + width), ratio(width, widest_near + width), std::min(1.F, length(before)),
        std::min(1.F, length(after)));
}

/// The blobs that the cut severs, and the nearest large blobs and letters on each side.
void LayoutEvidence::add_neighbours(Features& features, cv::Rect box, const Cut& cut) const {
    const int origin = Sheet::start(box, cut.axis), begin = origin + cut.begin, end = origin + cut.end;
    const int margin = std::max(2, static_cast<int>(side_) / 100);
    int severed = 0, severed_depth = 0, severed_area = 0;
    std::array<float, 2> blob_gap{1, 1}, letter_gap{1, 1};
    const auto note_gap = [&](std::array<float, 2>& gaps, int from, int to) {
        const bool after = from + to > begin + end;
        gaps[after] = std::min(gaps[after], length(after ? from - end : begin - to));
    };
    for (const cv::Rect& blob : map_.blobs()) {
        const cv::Rect part = blob & box;
        if (part.empty()) continue;
        const int from = Sheet::start(part, cut.axis), to = from + Sheet::extent(part, cut.axis);
        if (const int depth = std::min(begin - from, to - end); depth > margin) {
            ++severed;
            severed_depth = std::max(severed_depth, depth);
            severed_area += part.area();
        } else if (5 * part.area() > std::min(cut.first.area(), cut.second.area())) {
            note_gap(blob_gap, from, to);
        }
    }
    for (const PanelLetter& letter : run_.letters) {
        const int from = Sheet::start(letter.box, cut.axis);
        if (box.contains(letter.centre()))
            note_gap(letter_gap, from, from + Sheet::extent(letter.box, cut.axis));
    }
    add(features, severed, length(severed_depth), ratio(severed_area, box.area()), blob_gap[0], blob_gap[1],
        letter_gap[0], letter_gap[1]);
}

/// Plots that stand side by side share their layout, and so do the places of their letters.
void LayoutEvidence::add_likeness(Features& features, cv::Rect box, const Cut& cut) const {
    const Sheet::Axis axis = cut.axis;
    const int first = Sheet::extent(cut.first, axis), second = Sheet::extent(cut.second, axis),
              depth = std::min(first, second);
    const cv::Rect before = Sheet::slice(cut.first, axis, first - depth, first),
                   after = Sheet::slice(cut.second, axis, 0, depth);
    const auto widened = [&](cv::Rect side) {
        const int from = Sheet::start(side, axis) - Sheet::start(box, axis);
        return Sheet::slice(box, axis, from, from + depth);
    };
    const cv::Size along = axis == Sheet::rows ? cv::Size(18, 1) : cv::Size(1, 18),
                   across(along.height, along.width);
    const CoarseMap::Look a = map_.look(before), b = map_.look(after);
    add(features, likeness(sheet_, map_, before, after, {6, 6}),
        likeness(sheet_, map_, widened(before), widened(after), along),
        likeness(sheet_, map_, before, after, across), std::abs(a.tone - b.tone),
        std::min(a.shaded, b.shaded));

    const auto first_in = [&](cv::Rect side) {
        return std::ranges::find_if(
            run_.letters, [&](const PanelLetter& letter) { return side.contains(letter.centre()); });
    };
    const auto one = first_in(cut.first), other = first_in(cut.second);
    if (one == run_.letters.end() || other == run_.letters.end()) return add(features, absent, absent);
    const cv::Point shift = (one->box.tl() - cut.first.tl()) - (other->box.tl() - cut.second.tl());
    add(features, length(std::abs(axis == Sheet::rows ? shift.y : shift.x)), other->name - one->name);
}

}  // namespace fovea
