#include "caption_markers.h"

#include <algorithm>
#include <bitset>
#include <optional>
#include <tuple>

#include "fovea/plain_text.h"

namespace fovea {
namespace {

using Letters = std::bitset<27>;  // Z is followed by one that is never set.

bool skip_any(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    const auto* found = std::ranges::find_if(prefixes, [&](auto prefix) { return text.starts_with(prefix); });
    if (found != prefixes.end()) text.remove_prefix(found->size());
    return found != prefixes.end();
}

bool is_lone_letter(const Token& token) {
    return token.end - token.begin == 1 && token.word.size() == 1 && is_lower(token.word[0]);
}

/// "C1", which labels a part of panel C.
bool is_numbered_letter(const Token& token) {
    return token.end - token.begin == 2 && token.word.size() == 2 && is_lower(token.word[0]) &&
           is_digit(token.word[1]);
}

bool ends_with_any(std::string_view text, std::string_view characters) {
    return !text.empty() && characters.find(text.back()) != text.npos;
}

int first_missing(const Letters& letters) {
    int letter = 0;
    while (letters[letter]) ++letter;
    return letter;
}

class MarkerReader {
  public:
    MarkerReader(std::string_view caption, const std::vector<Token>& tokens)
        : caption_(caption), tokens_(tokens) {}

    /// All that looks like a marker, whatever its letters.
    std::vector<Marker> candidates() const {
        constexpr size_t most_markers = 400;
        std::vector<Marker> all;
        for (size_t i = 0; i < tokens_.size() && all.size() < most_markers;) {
            std::optional<Marker> marker = marker_at(i);
            i = marker ? marker->next_token : i + 1;
            if (!marker) continue;
            // In "(a)(c) Both" and "(a) and (c) Both", the second stands where the first does.
            if (!all.empty() && all.back().bracketed && marker->bracketed && all.back().opens_sentence) {
                const std::string_view link = between(all.back().end, marker->begin);
                marker->opens_sentence |= link.empty() || link == "," || link == "and";
            }
            all.push_back(std::move(*marker));
        }
        return all;
    }

    /// Whether the text after a marker starts as a sentence does.
    bool precedes_capital(const Marker& marker) const {
        const std::string_view rest = between(marker.end, caption_.size());
        return !rest.empty() && !is_lower(rest[0]);
    }

    /// Whether a marker follows punctuation or "and", as the items of a list do.
    bool starts_item(const Marker& marker) const {
        return marker.opens_sentence || ends_with_any(between(0, marker.begin), ",(") ||
               word(marker.token - 1) == "and";
    }

  private:
    std::string_view between(size_t begin, size_t end) const {
        return trimmed(caption_.substr(begin, std::max(begin, end) - begin));
    }

    std::string_view word(size_t index) const {
        return index < tokens_.size() ? std::string_view(tokens_[index].word) : "";
    }

    /// Reads "A", "A, B and D", "A-C" or "A)-(C" from token `last` on.
    void read_letters(size_t last, Marker& marker) const {
        marker.labels = {{static_cast<char>(tokens_[last].word[0] - 'a' + 'A')}};
        marker.capital = is_upper(caption_[tokens_[last].begin]);
        while (true) {
            const size_t next = last + (word(last + 1) == "and" ? 2 : 1);
            if (next >= tokens_.size() || !is_lone_letter(tokens_[next])) break;
            const int step = caption_[tokens_[next].begin] - caption_[tokens_[last].begin];
            std::string_view link = between(tokens_[last].end, tokens_[next].begin);
            skip_primes(link);
            link = trimmed(link);
            std::string_view dash = link.starts_with(')') ? stripped(link, "() ") : link;
            const bool range = skip_dash(dash) && dash.empty();
            const bool list = link == "," || link == "and" || link == ", and" || link == "&" || link == "/";
            if (step < 0 || step > 25 || !(range || list)) break;
            const char from = marker.labels.back()[0];
            for (int i = range ? 1 : std::max(1, step); i <= step; ++i)
                marker.labels.push_back({static_cast<char>(from + i)});
            last = next;
        }
        marker.next_token = last + 1;
    }

    bool read_place(Marker& marker) const {
        std::string_view place = word(marker.token);
        if (place == "upper") place = "top";
        if (place == "lower") place = "bottom";
        if (place != "left" && place != "right" && place != "top" && place != "bottom") return false;
        marker.labels = {std::string(place)};
        marker.next_token = marker.token + 1;
        const std::string_view noun = word(marker.next_token);
        if (noun == "panel" || noun == "image" || noun == "row") ++marker.next_token;
        return true;
    }

    /// "(see panel A)" closes a bracket that is not the marker's own.
    static bool is_in_brackets(std::string_view preceding) {
        preceding.remove_prefix(preceding.size() - std::min<size_t>(preceding.size(), 200));
        const size_t bracket = preceding.find_last_of("()");
        return bracket != preceding.npos && preceding[bracket] == '(';
    }

    /// A letter between spaces, other than the unit of a number.
    bool stands_alone(const Marker& marker) const {
        const std::string_view before = between(0, marker.begin), after = caption_.substr(marker.end);
        const std::string_view rest = trimmed(after);
        const bool spaced = before.empty() || before.size() < marker.begin || before.ends_with('(');
        return spaced && !rest.empty() && rest.data() > after.data() &&
               !ends_with_any(before, "0123456789=") && std::string_view("=<>-").find(rest[0]) == rest.npos;
    }

    std::optional<Marker> marker_at(size_t index) const {
        Marker marker{.begin = tokens_[index].begin, .token = index};
        const bool named = (word(index) == "panel" || word(index) == "panels") &&
                           index + 1 < tokens_.size() && tokens_[index + 1].gap == Token::Gap::space &&
                           is_lone_letter(tokens_[index + 1]);
        const bool numbered = is_numbered_letter(tokens_[index]);
        const bool letter = named || numbered || is_lone_letter(tokens_[index]);
        if (letter) read_letters(named ? index + 1 : index, marker);
        if (!letter && !read_place(marker)) return std::nullopt;
        marker.end = tokens_[marker.next_token - 1].end;

        const std::string_view before = between(0, marker.begin);
        std::string_view after = between(marker.end, caption_.size());
        skip_primes(after);
        const bool closed = after.starts_with(')') || after.starts_with(']');
        // "(A; n = 12)" and "(A, left)" go on inside the bracket.
        const bool continued = letter && (after.starts_with(';') || after.starts_with(", "));
        marker.bracketed = (closed || continued) && ends_with_any(before, "([");
        if (marker.bracketed) marker.begin = &before.back() - caption_.data();
        const std::string_view preceding = between(0, marker.begin);
        marker.opens_sentence = preceding.empty() || ends_with_any(preceding, ".:;?!");
        if (numbered && !(marker.bracketed && marker.opens_sentence)) return std::nullopt;
        // "vitamin A." closes a sentence, and "B. subtilis" is a species.
        const bool punctuated = after.starts_with(':') || after.starts_with(',') ||
                                (letter && after.starts_with(". ") && !is_lower(after[2]));
        const bool ends_list =
            letter && word(index - 1) == "and" && (after.starts_with(',') || after.starts_with(':'));
        if (marker.bracketed ||
            (!is_in_brackets(preceding) && (closed || (marker.opens_sentence && punctuated) || ends_list))) {
            marker.end = after.data() + 1 - caption_.data();
            if (marker.bracketed && continued) {
                const size_t close = after.substr(0, 200).find_first_of(")]");
                if (close == after.npos) return std::nullopt;
                marker.end += close;
                while (marker.next_token < tokens_.size() && tokens_[marker.next_token].begin < marker.end)
                    ++marker.next_token;
            }
            return marker;
        }
        if (named) return marker.opens_sentence ? std::optional(marker) : std::nullopt;
        marker.bare = true;
        // "vitamin A", "chlorophyll a and b"
        const bool ordinary = !marker.opens_sentence && (marker.capital || marker.labels.size() > 1) &&
                              (marker.capital || !ends_with_any(preceding, ","));
        return letter && !ordinary && stands_alone(marker) ? std::optional(marker) : std::nullopt;
    }

    std::string_view caption_;
    const std::vector<Token>& tokens_;
};

Letters letters_of(const std::vector<Marker>& markers) {
    Letters letters;
    for (const Marker& marker : markers) {
        for (const std::string& label : marker.labels) letters.set(label[0] - 'A');
    }
    return letters;
}

/// The markers that each bring the next letter or open a sentence, so that "aorta (A) and liver (L)" and
/// "as in (C)" give nothing.
std::vector<Marker> in_sequence(const std::vector<Marker>& markers) {
    const int beyond = first_missing(letters_of(markers));
    std::vector<Marker> kept;
    Letters seen;
    for (const Marker& marker : markers) {
        const int first = marker.labels[0][0] - 'A', next = first_missing(seen);
        const bool may_jump = marker.opens_sentence && !marker.bare && (first < beyond || seen[first]);
        const bool adds_next = first < next && letters_of({marker})[next] && !marker.bare;
        if (first != next && !may_jump && !adds_next) continue;
        seen |= letters_of({marker});
        kept.push_back(marker);
    }
    // "Anteroposterior (a-p) view"; "a and b are distances"
    if (kept.size() == 1 && (kept[0].bare || (!kept[0].opens_sentence && seen.count() > 8))) return {};
    return seen[0] && seen[1] ? kept : std::vector<Marker>{};
}

/// Where both "(A)" and "(a)" occur, those of the later case label the parts of a panel.
std::vector<Marker> punctuated_letters(std::vector<Marker> markers) {
    std::erase_if(markers, [](const Marker& marker) { return marker.bare; });
    const auto is_a = [](const Marker& marker) { return marker.labels[0] == "A"; };
    const auto first = std::ranges::find_if(markers, is_a);
    if (first == markers.end()) return {};
    const auto other_case = [capital = first->capital](const Marker& m) { return m.capital != capital; };
    if (std::ranges::any_of(markers, [&](const Marker& m) { return is_a(m) && other_case(m); }))
        std::erase_if(markers, other_case);
    return in_sequence(markers);
}

/// For "a Survival. b Relapse". The article "a" looks the same, so B is found first, and then the likeliest
/// A before it.
std::vector<Marker> bare_letters(std::vector<Marker> markers, bool capital, const MarkerReader& reader) {
    std::erase_if(markers, [&](const Marker& marker) { return marker.capital != capital; });
    const auto is_plausible = [&](const Marker& marker) {
        if (!marker.bare) return true;
        return capital ? reader.precedes_capital(marker)
                       : marker.labels[0] == "A" || reader.starts_item(marker);
    };
    const auto b = std::ranges::find_if(
        markers, [&](const Marker& marker) { return letters_of({marker})[1] && is_plausible(marker); });
    if (b == markers.end()) return {};
    auto a = markers.end();
    int best = 0;
    for (auto marker = markers.begin(); marker <= b; ++marker) {
        if (marker->labels[0] != "A" || !is_plausible(*marker)) continue;
        const int rank =
            (marker->opens_sentence || !marker->bare ? 2 : 0) + int{reader.precedes_capital(*marker)};
        if (rank > best || best == 0) std::tie(a, best) = std::pair(marker, rank);
    }
    if (a == markers.end()) return {};
    std::vector<Marker> chosen{*a};
    // Where A and B open sentences, a lone letter in the middle of one is more likely a symbol.
    const bool by_sentence = a->opens_sentence && b->opens_sentence;
    std::copy_if(a == b ? b + 1 : b, markers.end(), std::back_inserter(chosen), [&](const Marker& marker) {
        return !marker.bare || !by_sentence || reader.starts_item(marker);
    });
    return in_sequence(chosen);
}

std::vector<Marker> places(const std::vector<Marker>& markers) {
    for (const auto& [first, second] : {std::pair{"left", "right"}, {"top", "bottom"}}) {
        const auto one = std::ranges::find(markers, std::vector<std::string>{first}, &Marker::labels);
        const auto other = std::ranges::find(markers, std::vector<std::string>{second}, &Marker::labels);
        if (one != markers.end() && other != markers.end())
            return {*std::min(one, other), *std::max(one, other)};
    }
    return {};
}

}  // namespace

std::string_view stripped(std::string_view text, std::string_view characters) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(characters)));
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

bool skip_dash(std::string_view& text) {
    return skip_any(text, {"-", "‐", "‑", "‒", "–", "—", "−"});
}

void skip_primes(std::string_view& text) {
    while (skip_any(text, {"'", "’", "′", "″", "‴", "”"})) continue;
}

std::vector<Marker> find_markers(std::string_view caption, const std::vector<Token>& tokens) {
    const MarkerReader reader(caption, tokens);
    const std::vector<Marker> all = reader.candidates();
    std::vector<Marker> lettered = all;
    std::erase_if(lettered, [](const Marker& marker) { return marker.labels[0].size() > 1; });
    std::vector<Marker> best = punctuated_letters(lettered);
    for (const bool capital : {false, true}) {
        std::vector<Marker> bare = bare_letters(lettered, capital, reader);
        if (letters_of(bare).count() > letters_of(best).count() && (best.empty() || bare[0].bare))
            best = std::move(bare);
    }
    return best.empty() ? places(all) : best;
}

}  // namespace fovea
