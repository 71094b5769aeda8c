#include "query/sides.h"

#include <algorithm>

#include "query/pair_terms.h"

namespace fovea {
namespace {

constexpr size_t reach_of_side = 5;
enum SideBit : std::uint8_t { left_bit = 1, right_bit = 2 };

bool is_in_phrase(const Token& token) {
    return !is_stop_word(token.word) && other_side(token.word).empty();
}

bool is_preposition_of_place(std::string_view word) {
    return word == "in" || word == "on" || word == "of" || word == "at" || word == "within";
}

void mark_side(std::span<const Token> tokens, size_t at, std::uint8_t side,
               std::vector<std::uint8_t>& sides) {
    const auto follows_on = [&](size_t i) { return i < tokens.size() && tokens[i].gap <= Token::Gap::space; };
    size_t first = at + 1;
    // "Left and right kidneys".
    if (first + 1 < tokens.size() && (tokens[first].word == "and" || tokens[first].word == "or") &&
        !other_side(tokens[first + 1].word).empty())
        first += 2;
    for (size_t i = first; i < first + reach_of_side && follows_on(i) && is_in_phrase(tokens[i]); ++i)
        sides[i] |= side;

    size_t opener = at > 0 && tokens[at - 1].word == "the" ? at - 1 : at;
    if (opener == 0 || !follows_on(at) || !is_preposition_of_place(tokens[--opener].word)) return;
    for (size_t i = opener;
         i > 0 && opener - i < reach_of_side && follows_on(i) && is_in_phrase(tokens[i - 1]); --i)
        sides[i - 1] |= side;
}

}  // namespace

std::string_view other_side(std::string_view word) {
    return word == "left" ? "right" : word == "right" ? "left" : "";
}

std::string sided_term(const Schema& schema, std::string_view side, const std::string& term) {
    return pair_term(schema, '#' + std::string(side), term);
}

std::vector<std::string> sided_terms(std::span<const Token> tokens, std::span<const MeaningTerm> meanings,
                                     const Schema& schema) {
    std::vector<std::uint8_t> sides(tokens.size());
    for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string& word = tokens[i].word;
        if (word == "left" || word == "bilateral") mark_side(tokens, i, left_bit, sides);
        if (word == "right" || word == "bilateral") mark_side(tokens, i, right_bit, sides);
    }
    std::vector<std::string> terms;
    for (const MeaningTerm& meaning : meanings) {
        const std::uint8_t side = sides[meaning.first];
        if (side == 0 || meaning.term.starts_with(schema.supplied_concept)) continue;
        if ((side & left_bit) != 0) terms.push_back(sided_term(schema, "left", meaning.term));
        if ((side & right_bit) != 0) terms.push_back(sided_term(schema, "right", meaning.term));
    }
    return terms;
}

}  // namespace fovea
