#include "query/aspects.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace fovea {
namespace {

bool is_filler_word(const Token& token) {
    static const std::unordered_set<std::string_view> words{
        "show",       "showing",   "shown",       "find",          "give",       "get",
        "me",         "i",         "we",          "want",          "need",       "looking",
        "please",     "image",     "picture",     "figure",        "example",    "scan",
        "depict",     "depicting", "demonstrate", "demonstrating", "illustrate", "illustrating",
        "containing", "any",       "some",        "all",           "other",      "inside",
        "us",         "you"};
    const bool is_abbreviation = token.capitals && token.word.size() > 1 && token.word.size() < 4;
    return (is_stop_word(token.word) || words.contains(token.singular)) && !is_abbreviation;
}

// Commas join alternatives only in a list that ends in "or".
void link_alternatives(const TaggedText& request, std::vector<Aspect>& aspects) {
    bool follows_or = false;
    for (size_t i = 0; i < aspects.size(); ++i) {
        if (aspects[i].is_filler) {
            follows_or = follows_or || request.tokens[aspects[i].first].word == "or";
            continue;
        }
        if (!std::exchange(follows_or, false)) continue;
        aspects[i].is_alternative = true;
        size_t item = i;
        while (item > 0 && aspects[item - 1].is_filler) --item;
        while (item-- > 1 && !aspects[item].is_filler &&
               request.tokens[aspects[item].first].gap == Token::Gap::comma) {
            aspects[item].is_alternative = true;
        }
    }
}

}  // namespace

std::vector<Aspect> find_aspects(const TaggedText& request) {
    std::vector<Aspect> aspects;
    auto lexicon = request.lexicon.begin();
    auto supplied = request.supplied.begin();
    for (std::uint32_t first = 0; first < request.tokens.size(); first = aspects.back().last) {
        Aspect& aspect = aspects.emplace_back(Aspect{first, first + 1});
        for (; lexicon != request.lexicon.end() && lexicon->first == first; ++lexicon) {
            aspect.lexicon.push_back(lexicon->number);
            aspect.last = lexicon->last;
        }
        const std::uint32_t next_concept = lexicon == request.lexicon.end() ? UINT32_MAX : lexicon->first;
        for (; supplied != request.supplied.end() && supplied->first < aspect.last; ++supplied) {
            aspect.supplied.push_back(supplied->number);
            if (aspect.lexicon.empty() && supplied->last <= next_concept) aspect.last = supplied->last;
        }
        aspect.is_filler =
            aspect.lexicon.empty() && aspect.last == first + 1 &&
            (is_filler_word(request.tokens[first]) || request.polarity[first] == Polarity::trigger);
    }
    // A request that is all filler means its words.
    if (std::ranges::all_of(aspects, &Aspect::is_filler)) {
        for (Aspect& aspect : aspects) aspect.is_filler = false;
    }
    link_alternatives(request, aspects);
    return aspects;
}

}  // namespace fovea
