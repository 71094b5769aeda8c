#include <algorithm>
#include <optional>
#include <set>

#include "caption_markers.h"
#include "fovea/plain_text.h"
#include "fovea/sub_captions.h"

namespace fovea {
namespace {

/// One figure in a citation.
struct Cited {
    std::string name;  ///< "2"; "s2" for a supplementary figure; "2/1" for "Figure 2—figure supplement 1".
    std::set<char> letters;
};

void skip_spaces(std::string_view& text) {
    if (const std::string_view rest = trimmed(text); !rest.empty())
        text.remove_prefix(rest.data() - text.data());
}

std::string_view take_while(std::string_view& text, bool (*test)(char)) {
    const std::string_view taken(text.begin(), std::ranges::find_if_not(text, test));
    text.remove_prefix(taken.size());
    return taken;
}

/// Skips spaces and `word`, in any case, if the text goes on so.
bool skip(std::string_view& text, std::string_view word) {
    std::string_view rest = text;
    skip_spaces(rest);
    if (lower_case(rest.substr(0, word.size())) != word) return false;
    text = rest.substr(word.size());
    return true;
}

/// Reads "2", "S2", "2.1" or "2—figure supplement 1". Gives nothing, and reads nothing, if there is none.
std::string take_number(std::string_view& text) {
    std::string_view rest = text;
    skip_spaces(rest);
    std::string name = lower_case(take_while(rest, is_upper));
    const std::string_view digits = take_while(rest, is_digit);
    if (digits.empty() || name.size() > 2) return {};
    name += digits;
    if (rest.size() > 1 && rest[0] == '.' && is_digit(rest[1])) {
        rest.remove_prefix(1);
        (name += '.') += take_while(rest, is_digit);
    }
    text = rest;
    skip_spaces(rest);
    if (skip_dash(rest) && skip(rest, "figure") && skip(rest, "supplement")) {
        skip(rest, "s");
        skip_spaces(rest);
        (name += '/') += take_while(rest, is_digit);
        text = rest;
    }
    return name;
}

/// Reads a panel's letter, without what numbers its parts: "B", "B′", "B2" or "Bii".
std::optional<char> take_letter(std::string_view& text) {
    std::string_view rest = text;
    const std::string_view word = take_while(rest, is_letter);
    if (word.empty() || word.find_first_not_of("iv", 1) != word.npos) return {};
    if (word[0] == 'S' && !rest.empty() && is_digit(rest[0])) return {};
    take_while(rest, is_digit);
    skip_primes(rest);
    text = rest;
    return word[0];
}

/// The letter after a figure's number: "2B", "2(b)", "2-B" or "2 B", but not the article in "Fig. 2 a cell".
std::optional<char> take_first_letter(std::string_view& text) {
    std::string_view rest = text;
    if (!skip(rest, "(") && !skip_dash(rest)) skip_spaces(rest);
    const bool apart = rest.size() < text.size();
    const std::optional<char> letter = take_letter(rest);
    if (!letter) return {};
    if (std::string_view next = rest; apart && (*letter == 'A' || is_lower(*letter))) {
        skip_spaces(next);
        if (!next.empty() && std::string_view(").,;:]").find(next[0]) == next.npos && !skip(next, "and") &&
            !skip_dash(next))
            return {};
    }
    text = rest;
    return letter;
}

char capital_of(char letter) {
    return is_lower(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
}

/// Reads a list such as "2A-C, E and 3D" into `cited`. `series` goes before the number of each figure.
void read_list(std::string_view text, const std::string& series, std::vector<Cited>& cited) {
    char last = 0;
    bool range = false;
    for (bool first = true;; first = false) {
        std::optional<char> letter;
        if (std::string name = take_number(text); !name.empty()) {
            if (is_digit(name[0])) name.insert(0, series);
            if (first || name != cited.back().name) {
                cited.push_back({name, {}});
                range = false;
                last = 0;
            }
            letter = take_first_letter(text);
        } else {
            skip(text, "(");
            skip_spaces(text);
            letter = take_letter(text);
            // Letters go on in the same case and upward, so "Fig. 2b, a cell" ends at b.
            if (last == 0 || !letter || *letter < last || *letter - last > 25 ||
                is_lower(*letter) != is_lower(last))
                return;
        }
        if (letter) {
            const char from =
                range && last != 0 ? std::min(capital_of(last), capital_of(*letter)) : capital_of(*letter);
            for (char each = from; each <= capital_of(*letter); ++each) cited.back().letters.insert(each);
            last = *letter;
        }
        // The bracket of "2(a) and (b)" belongs to the letter.
        if (std::string_view rest = text; skip(rest, ")") && rest.substr(0, 8).find('(') != rest.npos)
            text = rest;
        skip_spaces(text);
        range = skip_dash(text) || skip(text, "to ");
        const bool comma = !range && skip(text, ",");
        if (!range && !skip(text, "and") && !skip(text, "&") && !comma) return;
    }
}

/// What tells the figures of a supplement or appendix from the main ones, by the words before "Figure".
std::string series_after(std::string_view before) {
    constexpr size_t reach = 24;
    before.remove_prefix(before.size() - std::min(before.size(), reach));
    const std::string key = name_key(before);
    for (const std::string_view word : {"supplementary", "supplemental", "suppl", "supp", "supporting"}) {
        if (key.ends_with(word)) return "s";
    }
    if (key.ends_with("extendeddata")) return "extended/";
    const size_t number = key.find_last_not_of("0123456789") + 1;
    for (const std::string word : {"appendix", "box"}) {
        if (key.substr(0, number).ends_with(word)) return word + key.substr(number) + '/';
    }
    return {};
}

std::vector<Cited> citations(std::string_view sentence) {
    std::vector<Cited> cited;
    for (std::string_view rest = sentence; !rest.empty();) {
        const std::string_view before = sentence.substr(0, sentence.size() - rest.size());
        const std::string word = lower_case(take_while(rest, is_letter));
        if (word.empty()) rest.remove_prefix(1);
        if (!word.starts_with("fig") && word != "abb" && word != "abbildung") continue;
        skip(rest, ".");
        read_list(rest, series_after(before), cited);
    }
    return cited;
}

}  // namespace

std::string cited_panels(std::string_view sentence, std::string_view figure_label) {
    std::vector<Cited> own = citations(figure_label);
    if (own.empty()) read_list(figure_label, "", own);
    if (own.empty()) return {};
    std::set<char> letters;
    for (Cited& cited : citations(sentence)) {
        if (cited.name == own[0].name) letters.merge(cited.letters);
    }
    return {letters.begin(), letters.end()};
}

}  // namespace fovea
