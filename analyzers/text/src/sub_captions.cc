#include "fovea/sub_captions.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "fovea/plain_text.h"
#include "fovea/tokens.h"

namespace fovea {
namespace {

/// A label, or a list of them, with its brackets.
struct Marker {
    size_t begin = 0, end = 0;
    size_t token = 0, next_token = 0;
    std::vector<std::string> labels;
    bool bracketed = false;
    bool opens_sentence = false;
};

bool is_lone_letter(const Token& token) {
    return token.end - token.begin == 1 && token.word.size() == 1 && is_lower(token.word[0]);
}

std::string_view stripped(std::string_view text, std::string_view characters = " \t\r\n") {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(characters)));
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

/// Reads "A", "A, B and D" or "A-C" from marker.token on.
void read_letters(std::string_view caption, const std::vector<Token>& tokens, Marker& marker) {
    size_t last = marker.token;
    marker.labels = {{static_cast<char>(tokens[last].word[0] - 'a' + 'A')}};
    while (true) {
        const size_t next = last + (last + 1 < tokens.size() && tokens[last + 1].word == "and" ? 2 : 1);
        if (next >= tokens.size() || !is_lone_letter(tokens[next])) break;
        const int step = caption[tokens[next].begin] - caption[tokens[last].begin];
        const std::string_view link =
            stripped(caption.substr(tokens[last].end, tokens[next].begin - tokens[last].end));
        const bool range = link == "-" || link == "–" || link == "—" || link == "−";
        const bool list = link == "," || link == "and" || link == ", and" || link == "&" || link == "/";
        if (step <= 0 || step > 25 || !(range || list)) break;
        const char from = marker.labels.back()[0];
        for (int i = range ? 1 : step; i <= step; ++i) marker.labels.push_back({static_cast<char>(from + i)});
        last = next;
    }
    marker.next_token = last + 1;
}

bool read_place(const std::vector<Token>& tokens, Marker& marker) {
    std::string word = tokens[marker.token].word;
    if (word == "upper") word = "top";
    if (word == "lower") word = "bottom";
    if (word != "left" && word != "right" && word != "top" && word != "bottom") return false;
    marker.labels = {word};
    marker.next_token = marker.token + 1;
    if (marker.next_token == tokens.size()) return true;
    const std::string& noun = tokens[marker.next_token].word;
    if (noun == "panel" || noun == "image" || noun == "row") ++marker.next_token;
    return true;
}

std::optional<Marker> marker_at(std::string_view caption, const std::vector<Token>& tokens, size_t index) {
    Marker marker{.begin = tokens[index].begin, .token = index};
    const bool letter = is_lone_letter(tokens[index]);
    if (letter) read_letters(caption, tokens, marker);
    if (!letter && !read_place(tokens, marker)) return std::nullopt;
    marker.end = tokens[marker.next_token - 1].end;

    const std::string_view before = stripped(caption.substr(0, marker.begin)),
                           after = stripped(caption.substr(marker.end));
    const auto opens_sentence = [](std::string_view text) {
        return text.empty() || std::string_view(".:;?!").find(text.back()) != text.npos;
    };
    const bool closed = after.starts_with(')') || after.starts_with(']');
    if (closed && (before.ends_with('(') || before.ends_with('['))) {
        marker.begin = &before.back() - caption.data();
        marker.bracketed = true;
    }
    const std::string_view preceding = stripped(caption.substr(0, marker.begin));
    marker.opens_sentence = opens_sentence(preceding);
    if (!marker.bracketed) {
        // "(see panel A)" closes a bracket and "vitamin A." a sentence; "B. subtilis" is a species.
        const std::string_view recent =
            preceding.substr(preceding.size() - std::min<size_t>(preceding.size(), 200));
        const size_t bracket = recent.find_last_of("()");
        const bool in_brackets = bracket != recent.npos && recent[bracket] == '(';
        const bool punctuated = after.starts_with(':') || after.starts_with(',') ||
                                (letter && after.starts_with(". ") && !is_lower(after[2]));
        if (in_brackets || !(closed || (marker.opens_sentence && punctuated))) return std::nullopt;
    }
    marker.end = after.data() + 1 - caption.data();
    return marker;
}

/// The markers that each bring the next letter, so that "aorta (A) and liver (L)" gives nothing.
std::vector<Marker> lettered(const std::vector<Marker>& markers) {
    std::vector<Marker> kept;
    std::array<bool, 27> seen{};
    for (const Marker& marker : markers) {
        const int next = static_cast<int>(std::ranges::find(seen, false) - seen.begin());
        if (marker.labels[0].size() != 1) continue;
        const int first = marker.labels[0][0] - 'A';
        if (first > next || (first < next && !marker.opens_sentence)) continue;
        for (const std::string& label : marker.labels) seen[label[0] - 'A'] = true;
        kept.push_back(marker);
    }
    return seen[1] ? kept : std::vector<Marker>{};
}

std::vector<Marker> placed(const std::vector<Marker>& markers) {
    for (const auto& [first, second] : {std::pair{"left", "right"}, {"top", "bottom"}}) {
        const auto one = std::ranges::find(markers, std::vector<std::string>{first}, &Marker::labels);
        const auto other = std::ranges::find(markers, std::vector<std::string>{second}, &Marker::labels);
        if (one != markers.end() && other != markers.end())
            return {*std::min(one, other), *std::max(one, other)};
    }
    return {};
}

/// Whether a marker comes before its text. It does when the word before it cannot end a phrase.
bool leads(const Marker& marker, const std::vector<Token>& tokens, std::string_view caption) {
    if (marker.opens_sentence || !marker.bracketed || marker.token == 0) return true;
    const std::string& before = tokens[marker.token - 1].word;
    if (before == "before" || before == "after" || before == "with" || before == "without") return false;
    return is_stop_word(before) || stripped(caption.substr(0, marker.begin)).ends_with(',');
}

std::string tidied(std::string_view text) {
    text = stripped(text, " \t\r\n.,;:");
    if (text.starts_with("and ")) text.remove_prefix(4);
    if (text.ends_with(" and")) text.remove_suffix(4);
    return std::string(stripped(text, " \t\r\n,;"));
}

/// The sentence around a marker, as bytes of the caption.
std::pair<size_t, size_t> sentence_of(const Marker& marker, const std::vector<Token>& tokens) {
    size_t first = marker.token, next = marker.next_token;
    while (first > 0 && tokens[first].gap != Token::Gap::sentence) --first;
    while (next < tokens.size() && tokens[next].gap != Token::Gap::sentence) ++next;
    return {std::min<size_t>(tokens[first].begin, marker.begin),
            next < tokens.size() ? tokens[next].begin : SIZE_MAX};
}

std::string text_of(std::span<const Marker> markers, size_t index, const std::vector<Token>& tokens,
                    std::string_view caption) {
    const auto between = [&](size_t begin, size_t end) {
        return tidied(caption.substr(begin, std::max(begin, end) - begin));
    };
    const auto [sentence_begin, sentence_end] = sentence_of(markers[index], tokens);
    // The first marker of a sentence sets the manner for the rest.
    const auto first =
        std::ranges::find_if(markers, [begin = sentence_begin](const Marker& m) { return m.end > begin; });
    if (leads(*first, tokens, caption) || markers[index].opens_sentence) {
        // In "(A) and (B) Both views", the first has the second's text.
        for (size_t i = index; i + 1 < markers.size(); ++i) {
            std::string text = between(markers[i].end, markers[i + 1].begin);
            if (!text.empty() && text != "and") return text;
        }
        return between(markers.back().end, caption.size());
    }
    // What follows the sentence's last marker belongs to all of them: "axial (a) and coronal (b) views".
    size_t last = index;
    while (last + 1 < markers.size() && markers[last + 1].end <= sentence_end &&
           !markers[last + 1].opens_sentence)
        ++last;
    const std::string own =
        between(std::max(sentence_begin, index > 0 ? markers[index - 1].end : 0), markers[index].begin);
    const std::string shared =
        between(markers[last].end,
                std::min(sentence_end, last + 1 < markers.size() ? markers[last + 1].begin : caption.size()));
    return own + (own.empty() || shared.empty() ? "" : " ") + shared;
}

}  // namespace

std::vector<SubCaption> split_caption(std::string_view caption) {
    const std::vector<Token> tokens = tokenize(caption);
    std::vector<Marker> all;
    constexpr size_t most_markers = 200;
    for (size_t i = 0; i < tokens.size() && all.size() < most_markers;) {
        std::optional<Marker> marker = marker_at(caption, tokens, i);
        i = marker ? marker->next_token : i + 1;
        if (marker) all.push_back(std::move(*marker));
    }
    std::vector<Marker> markers = lettered(all);
    const bool by_letter = !markers.empty();
    if (!by_letter) markers = placed(all);

    std::vector<SubCaption> parts;
    for (size_t i = 0; i < markers.size(); ++i) {
        const std::string text = text_of(markers, i, tokens, caption);
        for (const std::string& label : markers[i].labels) {
            const auto known = std::ranges::find(parts, label, &SubCaption::label);
            if (known == parts.end()) {
                parts.push_back({label, text});
            } else if (!text.empty()) {
                known->text += ". " + text;
            }
        }
    }
    if (by_letter) std::ranges::sort(parts, {}, &SubCaption::label);
    return parts;
}

}  // namespace fovea
