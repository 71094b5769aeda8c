#include "pdf/sheet.h"

#include <cmath>
#include <map>

#include "fovea/plain_text.h"

namespace fovea::pdf {
namespace {

template <class Key>
Key commonest(const std::map<Key, size_t>& counts, Key otherwise) {
    const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return most == counts.end() ? otherwise : most->first;
}

/// OCR measures each line's size afresh.
void even_out_sizes(std::vector<Line>& lines) {
    std::vector<float> sizes;
    for (const Line& line : lines) sizes.insert(sizes.end(), line.spans.size(), line.size);
    if (sizes.empty()) return;
    std::ranges::nth_element(sizes, sizes.begin() + std::ssize(sizes) / 2);
    const float usual = sizes[sizes.size() / 2];
    for (Line& line : lines) {
        if (std::abs(line.size - usual) < 0.25F * usual) line.size = usual;
    }
}

/// OCR misreads the G of small capitals: "Ficure 2", "Fie. 2".
void mend_label(Line& line) {
    std::string& word = line.spans[0].text;
    if (word.size() < 4 || word[0] != 'F' || line.spans.size() < 2 || !is_digit(line.spans[1].text[0]))
        return;
    const std::string ending = lower_case(word.substr(3));
    if (ending == "." || ending.starts_with("ure")) word = ending == "." ? "Fig." : "Figure";
}

}  // namespace

Row::Row(Line line) : Line(std::move(line)) {
    size_t bold = 0, all = 0, words = 1;
    std::map<int, size_t> families;
    for (const Span& span : spans) {
        if (!text.empty() && (span.follows_space || span.is_raised)) text += ' ';
        text += span.text;
        words += span.follows_space ? 1 : 0;
        all += span.text.size();
        bold += span.is_bold ? span.text.size() : 0;
        families[span.family] += span.text.size();
    }
    family = commonest(families, 0);
    bold_share = static_cast<float>(bold) / std::max<size_t>(all, 1);
    // The first byte of a character beyond ASCII counts as a letter. Chinese and Japanese have no spaces.
    const auto from = [&](unsigned char lead) {
        return std::ranges::count_if(text, [=](unsigned char c) { return c >= lead; });
    };
    const size_t small_letters = std::ranges::count_if(text, is_lower) + from(0xC0);
    is_wordy = (words >= 4 && small_letters >= 20 && 2 * small_letters > all - from(0x80) + from(0xC0)) ||
               from(0xE3) >= 14;
}

Box box_of(const Block& block) {
    Box box = block.at(0)->box;
    for (const Row* row : block) box = hull(box, row->box);
    return box;
}

Sheet::Sheet(Page page, int number)
    : number(number),
      width(page.width),
      height(page.height),
      is_scan(page.is_scan),
      marks(std::move(page.marks)),
      hidden_text(std::move(page.hidden_text)) {
    if (is_scan) even_out_sizes(page.lines);
    rows.reserve(page.lines.size());
    for (Line& line : page.lines) {
        if (is_scan) mend_label(line);
        rows.emplace_back(std::move(line));
    }
}

void Sheet::turn(int quarter_turns) {
    turns = quarter_turns;
    if (turns == 0) return;
    for (Mark& mark : marks) mark.box = upright(mark.box, turns, width, height);
    for (Row& row : rows) {
        row.box = upright(row.box, turns, width, height);
        for (Span& span : row.spans) span.box = upright(span.box, turns, width, height);
        if (row.turns != slanted) row.turns = (row.turns + 4 - turns) % 4;
    }
    if (turns % 2 == 1) std::swap(width, height);
}

void Sheet::link_rows() {
    std::vector<int> order;
    for (int i = 0; i < std::ssize(rows); ++i) {
        if (rows[i].turns == 0 && !rows[i].is(Row::Role::furniture)) order.push_back(i);
    }
    std::ranges::stable_sort(order, {}, [&](int i) { return rows[i].box.y1; });
    const auto link = [&](int Row::*neighbour) {
        for (auto at = order.begin(); at != order.end(); ++at) {
            Row& row = rows[*at];
            float reach = 4 * row.size, most_shared = 0;
            for (auto next = at + 1; next != order.end(); ++next) {
                const Row& other = rows[*next];
                const float pitch = std::abs(pitch_between(row, other)),
                            shared = shared_width(row.box, other.box);
                if (pitch > reach) break;
                if (pitch < 0.6F * std::max(row.size, other.size) || shared <= most_shared) continue;
                row.*neighbour = *next;
                most_shared = shared;
                reach = std::min(reach, pitch + 0.5F * row.size);
            }
        }
    };
    link(&Row::below);
    std::ranges::reverse(order);
    link(&Row::above);
}

BodyType body_type(std::span<const Sheet> sheets) {
    const auto each_wordy_row = [&](const auto& visit) {
        for (const Sheet& sheet : sheets) {
            for (const Row& row : sheet.rows) {
                if (row.is_wordy && row.below >= 0) visit(row, sheet);
            }
        }
    };
    std::map<std::pair<long, int>, size_t> types;
    // The references, at the end and in smaller type, may be longer than a short article.
    each_wordy_row([&](const Row& row, const Sheet& sheet) {
        const bool is_early = 3 * (sheet.number - 1) < 2 * std::ssize(sheets);
        types[{std::lround(row.size * 5), row.family}] += row.text.size() * (is_early ? 3 : 1);
    });
    const auto [size, family] = commonest(types, {50, -1});
    BodyType body{.size = static_cast<float>(size) / 5, .family = family};
    std::map<long, size_t> pitches, margins;
    size_t count = 0;
    each_wordy_row([&](const Row& row, const Sheet& sheet) {
        if (!body.sets(row)) return;
        ++pitches[std::lround(2 * pitch_between(row, sheet.rows[row.below]))];
        ++margins[std::lround(row.box.x0)];
        ++count;
    });
    body.pitch = static_cast<float>(commonest(pitches, 24L)) / 2;
    for (const auto& [x, rows] : margins) {
        if (rows >= 3 && rows * 50 >= count) body.margins.push_back(static_cast<float>(x));
    }
    return body;
}

bool ends_sentence(std::string_view text) {
    for (const std::string_view quote : {"”", "’"}) {
        if (text.ends_with(quote)) text.remove_suffix(quote.size());
    }
    text = text.substr(0, text.find_last_not_of(")]\"'") + 1);
    return text.ends_with('.') || text.ends_with('?') || text.ends_with('!') || text.ends_with("。");
}

}  // namespace fovea::pdf
