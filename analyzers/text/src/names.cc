#include "fovea/names.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "fovea/plain_text.h"

namespace fovea {
namespace {

constexpr size_t most_name_parts = 4;

struct GreekLetter {
    std::string_view name;
    char typed;
};
constexpr std::array<GreekLetter, 7> greek_letters{{{"alpha", 'a'},
                                                    {"beta", 'b'},
                                                    {"gamma", 'g'},
                                                    {"delta", 'd'},
                                                    {"epsilon", 'e'},
                                                    {"kappa", 'k'},
                                                    {"zeta", 'z'}}};

bool has_greek_letter(std::string_view word) {
    return std::ranges::any_of(
        greek_letters, [&](const GreekLetter& letter) { return word.find(letter.name) != word.npos; });
}

bool is_prefix_word(std::string_view word) {
    static const std::unordered_set<std::string_view> prefixes{
        "bi",    "co",    "de",    "endo",  "epi",   "extra", "hemi",   "hyper", "hypo",  "infra",
        "inter", "intra", "juxta", "macro", "micro", "mid",   "mono",   "multi", "neo",   "non",
        "para",  "peri",  "poly",  "post",  "pre",   "pro",   "pseudo", "re",    "retro", "semi",
        "sub",   "super", "supra", "trans", "tri",   "ultra", "un",     "uni"};
    return prefixes.contains(word);
}

// The "NF" of "NF-kB".
bool is_initials(const Token& token) {
    return token.word.size() == 2 && std::ranges::all_of(token.word, is_lower) && !is_stop_word(token.word) &&
           token.word != "up";
}

}  // namespace

bool is_tag(const Token& token) {
    return token.word.size() == 1 || (token.word.size() <= 3 && is_number(token.word)) ||
           std::ranges::find(greek_letters, token.word, &GreekLetter::name) != greek_letters.end();
}

std::vector<std::string> name_stems(std::span<const Token> parts) {
    // "H&E" is not "he", nor "1-2" twelve.
    const auto is_single = [](const Token& token) {
        return token.word.size() == 1 && is_lower(token.word[0]);
    };
    const auto is_figure = [](const Token& token) { return is_number(token.word); };
    if (parts.size() == 2 && (std::ranges::all_of(parts, is_single) || std::ranges::all_of(parts, is_figure)))
        return {parts[0].word + '-' + parts[1].word};
    Token whole = parts.size() == 1 ? parts[0] : run_together(parts);
    std::vector<std::string> stems{whole.stem};
    // In "alphabet" and "betaine" there is no Greek letter.
    const bool is_name = whole.capitals || parts.size() > 1 || std::ranges::any_of(whole.word, is_digit);
    if (!is_name || !has_greek_letter(whole.word) || is_tag(whole)) return stems;
    for (const auto& [name, typed] : greek_letters) {
        if (const size_t at = whole.word.find(name); at != std::string::npos)
            whole.word.replace(at, name.size(), 1, typed);
    }
    if (whole.word.size() > 2) stems.push_back(run_together({&whole, 1}).stem);
    return stems;
}

std::vector<TokenRange> possible_names(std::span<const Token> tokens) {
    const auto follows = [&](size_t i) {
        const Token &before = tokens[i - 1], &token = tokens[i];
        const auto is_filler = [](const Token& t) {
            return is_stop_word(t.word) && (t.word != "a" || t.gap != Token::Gap::space || !t.capitals);
        };
        return token.is_joined || (token.gap == Token::Gap::space && is_tag(before) != is_tag(token) &&
                                   !is_filler(before) && !is_filler(token));
    };
    std::vector<TokenRange> names;
    for (std::uint32_t first = 0; first < tokens.size(); ++first) {
        int spaces = 0;
        for (std::uint32_t last = first + 1;
             last < std::min(tokens.size(), first + most_name_parts) && follows(last); ++last) {
            if (!tokens[last].is_joined && ++spaces > 1) break;
            names.push_back({first, last + 1});
        }
    }
    return names;
}

bool is_bound(std::span<const Token> tokens, size_t i) {
    if (!tokens[i].is_joined || tokens[i - 1].word == "anti") return false;
    const Token &before = tokens[i - 1], &token = tokens[i];
    size_t first = i - 1;
    while (i - first < most_name_parts && tokens[first].is_joined) --first;
    if (i - first >= most_name_parts) return false;
    // A tag belongs to what stands before it, and to what follows only if it opens the word.
    const bool opens_word = !before.is_joined || tokens[i - 2].word == "anti";
    if (is_tag(token) || is_number(token.word) || (opens_word && is_tag(before))) return true;
    const auto is_short = [](const Token& t) { return t.word.size() <= 3 || has_greek_letter(t.word); };
    if ((is_initials(before) && is_short(token)) || (is_initials(token) && is_short(before))) return true;
    return is_prefix_word(before.word) && !token.capitals;
}

std::vector<Token> without_hyphens(std::span<const Token> tokens) {
    std::vector<Token> closed;
    for (size_t first = 0, last = 0; first < tokens.size(); first = last) {
        for (++last; last < tokens.size() && tokens[last].is_joined;) ++last;
        closed.push_back(run_together(tokens.subspan(first, last - first)));
    }
    return closed;
}

bool is_acronym(const Token& token) {
    return token.capitals && token.word.size() >= 2 && token.word.size() <= 5 &&
           std::ranges::all_of(token.word, is_lower);
}

}  // namespace fovea
