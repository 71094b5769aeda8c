#include "pdf/typesetting.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace fovea::pdf {
namespace {

// These are in ems.
constexpr float ascent = 0.76F, descent = 0.22F;
constexpr float least_space = 0.125F, widest_space = 2.2F;

float along(Point p, Point direction) {
    return p.x * direction.x + p.y * direction.y;
}

float across(Point p, Point direction) {
    return p.y * direction.x - p.x * direction.y;
}

/// The box on the page of type that runs from `begin` to `end`.
Box type_box(Point direction, float begin, float end, float baseline, float size) {
    const auto corner = [&](float u, float v) {
        const float x = u * direction.x - v * direction.y, y = u * direction.y + v * direction.x;
        return Box{x, y, x, y};
    };
    const float top = baseline - ascent * size, bottom = baseline + descent * size;
    return hull(hull(corner(begin, top), corner(end, top)), hull(corner(begin, bottom), corner(end, bottom)));
}

/// The combining form of an accent that TeX and others print as a letter of its own, or else 0.
unsigned combining_accent(unsigned character) {
    constexpr std::u32string_view
        spacing = U"`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        combining = U"\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328";
    if (character < '`' || (character > '`' && character < 0xA8)) return 0;
    const size_t at = spacing.find(character);
    return at == std::u32string_view::npos ? 0 : combining[at];
}

void append_character(std::string& text, unsigned character, const Typeface& typeface) {
    if (character > ' ' && character < 0x7F) return text.push_back(static_cast<char>(character));
    if (character >= 0xFB00 && character <= 0xFB06) {
        constexpr const char* ligatures[] = {"ff", "fi", "fl", "ffi", "ffl", "st", "st"};
        text += ligatures[character - 0xFB00];
        return;
    }
    // Word puts the Symbol font at U+F000.
    constexpr std::u32string_view symbols = U"ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ";
    constexpr std::u32string_view misnamed = U"¼þðÞ\uF0A3\uF0B0\uF0B1\uF0B3\uF0B4", meant = U"=+()≤°±≥×";
    if (character >= 0xF041 && character < 0xF041 + symbols.size()) {
        character = symbols[character - 0xF041];
    } else if (character > 0xF020 && character < 0xF040) {
        character -= 0xF000;
    } else if (const size_t at = misnamed.find(character);
               at != std::u32string_view::npos && (typeface.misnames_signs || character > 0xFF)) {
        character = meant[at];
    }
    const bool is_soft_hyphen = character == 0xAD;
    if (!is_soft_hyphen && (!u_isprint(static_cast<UChar32>(character)) || character == 0xFFFD)) return;
    char bytes[4];
    int size = 0;
    U8_APPEND_UNSAFE(bytes, size, is_soft_hyphen ? '-' : character);
    text.append(bytes, size);
}

bool is_parallel(Point a, Point b) {
    return along(a, b) > 0.999F;
}

/// A line while it is being gathered.
struct SetLine {
    std::vector<SetSpan> spans;
    Point direction;
    float begin, end, baseline, size;

    bool is_followed_by(Point other_direction, float other_begin, float other_baseline, float other_size,
                        float widest_gap) const {
        const float em = std::max(size, other_size), gap = other_begin - end;
        // A superscript and a subscript may stand one over the other.
        const bool is_script = std::min(spans.back().span.size, other_size) < 0.85F * em;
        return is_parallel(direction, other_direction) && em < 2.4F * std::min(size, other_size) &&
               std::abs(other_baseline - baseline) < (gap > 0.6F * em ? 0.45F : 0.62F) * em &&
               gap > (is_script ? -1.5F : -0.6F) * em && gap < widest_gap * em;
    }
    void add(SetSpan next) {
        next.span.follows_space |= next.begin - end > least_space * std::max(next.span.size, 0.8F * size);
        end = std::max(end, next.end);
        if (next.span.size > size * 1.05F) {
            size = next.span.size;
            baseline = next.baseline;
        }
        spans.push_back(std::move(next));
    }
};

Line finished_line(SetLine set) {
    std::map<int, size_t> characters;
    const auto step = [](const SetSpan& each) { return static_cast<int>(std::lround(each.span.size * 4)); };
    // Small capitals and scripts may outnumber the type that they belong to, so that counts fourfold.
    for (const SetSpan& each : set.spans)
        characters[step(each)] += each.span.text.size() * (each.span.size > 0.95F * set.size ? 4 : 1);
    const SetSpan& main = *std::ranges::max_element(set.spans, {}, [&](const SetSpan& each) {
        return std::pair(characters[step(each)], each.span.text.size());
    });
    const auto [x, y] = set.direction;
    Line line{.box = type_box(set.direction, set.begin, set.end, main.baseline, main.span.size),
              .size = main.span.size,
              .turns = x > 0.998F    ? 0
                       : y > 0.998F  ? 1
                       : x < -0.998F ? 2
                       : y < -0.998F ? 3
                                     : slanted};
    line.spans.reserve(set.spans.size());
    for (SetSpan& each : set.spans) {
        each.span.is_raised =
            each.baseline < main.baseline - 0.2F * line.size && each.span.size < 0.92F * line.size;
        line.spans.push_back(std::move(each.span));
    }
    return line;
}

/// Some writers draw a line's italics, links or symbols apart from the rest of it.
void join_fragments(std::vector<SetLine>& lines) {
    std::multimap<float, SetLine*> by_baseline;
    std::vector<SetLine*> rightwards;
    rightwards.reserve(lines.size());
    for (SetLine& line : lines) rightwards.push_back(&line);
    std::ranges::stable_sort(rightwards, {}, &SetLine::begin);
    for (SetLine* line : rightwards) {
        const auto continues = [&](const auto& entry) {
            const SetLine& before = *entry.second;
            const bool fills_gap =
                is_parallel(before.direction, line->direction) &&
                std::abs(before.baseline - line->baseline) < 0.1F && line->end < before.end &&
                std::ranges::none_of(before.spans, [&](const SetSpan& each) {
                    return std::min(each.end, line->end) - std::max(each.begin, line->begin) >
                           0.2F * line->size;
                });
            return fills_gap ||
                   before.is_followed_by(line->direction, line->begin, line->baseline, line->size, 0.65F);
        };
        const auto end = by_baseline.upper_bound(line->baseline + 0.5F * line->size);
        const auto found =
            std::find_if(by_baseline.lower_bound(line->baseline - 0.5F * line->size), end, continues);
        if (found == end) {
            by_baseline.emplace(line->baseline, line);
            continue;
        }
        SetLine& before = *found->second;
        std::vector<SetSpan> spans = std::exchange(before.spans, {});
        for (SetSpan& each : std::exchange(line->spans, {})) spans.push_back(std::move(each));
        std::ranges::stable_sort(spans, {}, &SetSpan::begin);
        before.end = before.begin;
        for (SetSpan& each : spans) {
            each.span.follows_space &= each.begin - before.end > 0.03F * each.span.size;
            before.add(std::move(each));
        }
    }
}

}  // namespace

/// False unless the letter is an accent over the one before it, or may be over the next.
bool SpanSetter::add_accent(const Letter& letter, float begin) {
    const unsigned accent = combining_accent(letter.characters[0]);
    if (accent == 0) return false;
    const float middle = begin + letter.advance / 2;
    if (!spans_.empty() && middle > last_begin_ && middle < spans_.back().end) {
        append_character(spans_.back().span.text, accent, {});
    } else {
        accent_ = accent;
        accent_middle_ = middle;
    }
    return true;
}

void SpanSetter::add(const Letter& letter) {
    const unsigned character = letter.characters.empty() ? 0 : letter.characters[0];
    if (character == ' ' || (character != 0 && u_isUWhiteSpace(static_cast<UChar32>(character)))) {
        has_space_ = true;
        return;
    }
    const float begin = along(letter.origin, letter.direction), end = begin + letter.advance;
    const float baseline = across(letter.origin, letter.direction), em = letter.size;
    if (character != 0 && add_accent(letter, begin)) return;
    SetSpan* last = spans_.empty() ? nullptr : &spans_.back();
    const bool is_level = last != nullptr && is_parallel(last->first.direction, letter.direction) &&
                          std::abs(baseline - last->baseline) < 0.1F * em;
    if (is_level && character == last_character_ && letter.advance > 0 &&
        std::abs(begin - last_begin_) < 0.3F * letter.advance)
        return;
    const float gap = last != nullptr ? begin - last->end : 0;
    // A space that the next letter is drawn over is none. In a tight line, a space is a gap that stands out.
    const bool stands_out = is_level && last->first.typeface == letter.typeface && gap > 0.065F * em &&
                            last_gap_ < 0.025F * em && !(last->span.text.size() == 1 && character < 'a');
    const bool is_spaced = (std::exchange(has_space_, false) && gap > 0.03F * em) || stands_out;
    last_gap_ = is_spaced && !stands_out ? 0 : gap > least_space * em ? last_gap_ : gap;
    if (!is_level || is_spaced || gap > least_space * em || gap < -0.5F * em ||
        std::abs(last->span.size - em) > 0.05F * em || last->first.typeface != letter.typeface ||
        last->first.is_white != letter.is_white || last->first.is_invisible != letter.is_invisible) {
        const Typeface& face = letter.typeface;
        last =
            &spans_.emplace_back(SetSpan{{"", {}, em, face.family, face.is_bold, face.is_italic, is_spaced},
                                         letter,
                                         begin,
                                         end,
                                         baseline});
        last->first.characters = {};
    }
    const bool is_accented = accent_ != 0 && accent_middle_ > begin && accent_middle_ < end;
    for (const unsigned each : letter.characters)
        append_character(last->span.text, is_accented && each == U'ı' ? 'i' : each, letter.typeface);
    if (is_accented) append_character(last->span.text, accent_, {});
    accent_ = 0;
    last->end = std::max(last->end, end);
    last_character_ = character;
    last_begin_ = begin;
}

std::vector<SetSpan> SpanSetter::take() {
    std::erase_if(spans_, [](const SetSpan& each) { return each.span.text.empty(); });
    for (SetSpan& each : spans_)
        each.span.box = type_box(each.first.direction, each.begin, each.end, each.baseline, each.span.size);
    return std::exchange(*this, {}).spans_;
}

std::vector<Line> set_lines(std::vector<SetSpan> spans) {
    std::vector<SetLine> lines;
    for (SetSpan& each : spans) {
        const Point direction = each.first.direction;
        if (lines.empty() ||
            !lines.back().is_followed_by(direction, each.begin, each.baseline, each.span.size, widest_space))
            lines.push_back({{}, direction, each.begin, each.begin, each.baseline, each.span.size});
        lines.back().add(std::move(each));
    }
    std::set<std::tuple<long, long, long, std::string>> printed;
    std::erase_if(lines, [&](const SetLine& line) {
        return !printed
                    .emplace(std::lround(line.begin / 2), std::lround(line.end / 2),
                             std::lround(line.baseline / 2), line.spans[0].span.text)
                    .second;
    });
    join_fragments(lines);
    std::vector<Line> finished;
    for (SetLine& line : lines) {
        if (!line.spans.empty()) finished.push_back(finished_line(std::move(line)));
    }
    return finished;
}

}  // namespace fovea::pdf
