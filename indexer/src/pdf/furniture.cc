#include "pdf/furniture.h"

#include <map>
#include <set>

#include "fovea/plain_text.h"
#include "pdf/label.h"

namespace fovea::pdf {
namespace {

/// The shares of a page's height and width within which furniture lies.
constexpr float head_room = 0.13F, side_room = 0.1F;

bool is_at_edge(const Box& box, const Sheet& sheet) {
    return box.y1 < head_room * sheet.height || box.y0 > (1 - head_room) * sheet.height ||
           box.x1 < side_room * sheet.width || box.x0 > (1 - side_room) * sheet.width;
}

/// The numbers that begin lines, or with `at_end` end them, if they count upwards in a column of their own.
std::vector<Line*> numbered_lines(Page& page, bool at_end) {
    const auto outer = [&](const Line& line) -> const Span& {
        return at_end ? line.spans.back() : line.spans[0];
    };
    std::vector<Line*> numbered;
    for (Line& line : page.lines) {
        const Span& span = outer(line);
        const bool is_outside = at_end ? span.box.x0 > 0.82F * page.width : span.box.x1 < 0.18F * page.width;
        if (line.turns == 0 && is_outside && span.text.size() < 6 && is_number(span.text) && !span.is_raised)
            numbered.push_back(&line);
    }
    if (numbered.size() < 3) return {};
    const auto inner_edge = [&](const Line* line) {
        return at_end ? outer(*line).box.x0 : outer(*line).box.x1;
    };
    std::ranges::sort(numbered, {}, inner_edge);
    const float edge = inner_edge(numbered[numbered.size() / 2]);
    std::erase_if(numbered, [&](const Line* line) { return std::abs(inner_edge(line) - edge) > 7; });
    std::ranges::sort(numbered, {}, [](const Line* line) { return line->box.y1; });
    size_t steps = 0, crossing = 0;
    for (size_t i = 1; i < numbered.size(); ++i) {
        const int step = std::stoi(outer(*numbered[i]).text) - std::stoi(outer(*numbered[i - 1]).text);
        steps += step == 1 || step == 5 ? 1 : 0;
    }
    for (const Line& line : page.lines) {
        crossing += std::ranges::count_if(line.spans, [&](const Span& span) {
            return line.turns == 0 && !is_number(span.text) &&
                   (at_end ? span.box.x1 > edge : span.box.x0 < edge) &&
                   span.box.y0 > head_room * page.height && span.box.y1 < (1 - head_room) * page.height;
        });
    }
    return steps >= 2 && 4 * steps >= 3 * (numbered.size() - 1) && crossing == 0 ? numbered
                                                                                 : std::vector<Line*>();
}

/// Its letters, so that the heads of two pages agree, and its distance from the nearer end of the page.
std::pair<std::string, long> head_key(const Row& row, const Sheet& sheet) {
    std::string letters = row.text;
    std::erase_if(letters, [](char c) { return is_digit(c) || c == ' '; });
    const float y = row.box.y1 < sheet.height / 2 ? row.box.y1 : row.box.y1 - sheet.height;
    return {letters, row.turns == 0 ? std::lround(y) : 0};
}

void find_running_heads(std::span<Sheet> sheets) {
    const auto may_be_head = [](const Row& row, const Sheet& sheet) {
        const bool is_watermark = row.turns == slanted && row.size > 20;
        return is_watermark || (is_at_edge(row.box, sheet) && !read_label(row.text));
    };
    std::map<std::pair<std::string, long>, std::set<int>> pages;
    for (const Sheet& sheet : sheets) {
        for (const Row& row : sheet.rows) {
            if (may_be_head(row, sheet)) pages[head_key(row, sheet)].insert(sheet.number);
        }
    }
    for (Sheet& sheet : sheets) {
        for (Row& row : sheet.rows) {
            if (!may_be_head(row, sheet)) continue;
            const auto [letters, y] = head_key(row, sheet);
            size_t count = 0;
            for (auto at = pages.lower_bound({letters, y - 1}); at != pages.upper_bound({letters, y + 1});
                 ++at)
                count += at->second.size();
            // Left and right pages may differ. Short words may be the labels of figures that look alike.
            const size_t least =
                letters.size() >= 12 ? std::min<size_t>(sheets.size() / 4, 4) : sheets.size() / 3;
            if (count >= std::max<size_t>(2, least)) row.role = Row::Role::furniture;
        }
    }
}

/// Rules and logos that are level with a running head, or outside it, or repeated in the margins, and
/// watermarks.
void remove_ornaments(std::span<Sheet> sheets) {
    const auto place = [](const Box& box) {
        return std::array{std::lround(box.x0), std::lround(box.y0), std::lround(box.x1), std::lround(box.y1)};
    };
    std::map<std::array<long, 4>, std::set<int>> pages;
    // A watermark is on every page, and so on the plainest.
    std::set<std::array<long, 4>> on_plainest;
    for (const Mark& mark :
         std::ranges::min_element(sheets, {}, [](const Sheet& sheet) { return sheet.marks.size(); })->marks) {
        if (mark.kind == Mark::Kind::shape && sheets.size() > 3) on_plainest.insert(place(mark.box));
    }
    const auto may_be_ornament = [&](const Mark& mark, const Sheet& sheet) {
        return is_at_edge(mark.box, sheet) || (!on_plainest.empty() && on_plainest.contains(place(mark.box)));
    };
    for (const Sheet& sheet : sheets) {
        for (const Mark& mark : sheet.marks) {
            if (may_be_ornament(mark, sheet)) pages[place(mark.box)].insert(sheet.number);
        }
    }
    for (Sheet& sheet : sheets) {
        float top = 0, bottom = sheet.height;
        for (const Row& row : sheet.rows) {
            if (!row.is(Row::Role::furniture) || row.turns != 0 || row.text.size() < 6) continue;
            if (row.box.y1 < head_room * sheet.height) top = std::max(top, row.box.y1 + 3);
            if (row.box.y0 > (1 - head_room) * sheet.height) bottom = std::min(bottom, row.box.y0 - 3);
        }
        std::erase_if(sheet.marks, [&](const Mark& mark) {
            const size_t least =
                is_at_edge(mark.box, sheet) ? std::max<size_t>(2, (sheets.size() + 1) / 3) : sheets.size();
            return may_be_ornament(mark, sheet) &&
                   (mark.box.y1 < top || mark.box.y0 > bottom || pages[place(mark.box)].size() >= least);
        });
        for (Row& row : sheet.rows) {
            if ((row.box.y1 < top || row.box.y0 > bottom) && !read_label(row.text) && sheet.number > 1)
                row.role = Row::Role::furniture;
        }
    }
}

}  // namespace

void remove_line_numbers(Page& page) {
    for (const bool at_end : {false, true}) {
        for (Line* line : numbered_lines(page, at_end)) {
            line->spans.erase(at_end ? line->spans.end() - 1 : line->spans.begin());
            if (line->spans.empty()) continue;
            line->box.x0 = line->spans[0].box.x0;
            line->box.x1 = line->spans.back().box.x1;
        }
        std::erase_if(page.lines, [](const Line& line) { return line.spans.empty(); });
    }
}

void find_furniture(std::span<Sheet> sheets) {
    find_running_heads(sheets);
    remove_ornaments(sheets);
}

}  // namespace fovea::pdf
