#include "query/aspects.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "fovea/plain_text.h"

namespace fovea {
namespace {

using WordSet = std::unordered_set<std::string_view>;

bool is_abbreviation(const Token& token) {
    return token.capitals && token.word.size() > 1 && token.word.size() < 4;
}

bool is_filler_word(const Token& token) {
    static const WordSet words{
        "show",       "showing",   "shown",       "find",          "give",       "get",
        "me",         "i",         "we",          "want",          "need",       "looking",
        "please",     "image",     "picture",     "figure",        "example",    "scan",
        "depict",     "depicting", "demonstrate", "demonstrating", "illustrate", "illustrating",
        "containing", "any",       "some",        "all",           "other",      "inside",
        "us",         "you",       "what",        "how",           "why",        "where",
        "when",       "who",       "whose",       "whether",       "did",        "could",
        "would",      "should",    "look",        "see",           "seen",       "appear",
        "my",         "our",       "about",       "tell"};
    const bool is_word = words.contains(token.singular) || is_stop_word(token.word) ||
                         (token.word == "like" && !token.is_joined) ||
                         (token.word == "sided" && token.is_joined);
    return is_word && !is_abbreviation(token);
}

// These relate the things asked for, and a caption may well put that another way.
bool is_relating_word(const Token& token) {
    static const WordSet words{"versus",         "vs",         "after",     "before",  "during",  "between",
                               "among",          "across",     "over",      "under",   "through", "around",
                               "along",          "against",    "following", "using",   "via",     "per",
                               "plus",           "compared",   "comparing", "without", "no",      "not",
                               "both",           "each",       "different", "various", "several", "typical",
                               "representative", "appearance", "up",        "out",     "like",    "case"};
    return words.contains(token.singular) && !is_abbreviation(token);
}

// After the name of a method, these add nothing to it.
bool is_word_for_result(const Token& token) {
    static const WordSet stems{"analysi", "chart", "graph",  "diagram", "analys", "assay",  "curv",
                               "plot",    "data",  "result", "profil",  "stain",  "experi", "view",
                               "section", "slice", "studi",  "estim",   "imag"};
    return stems.contains(token.stem);
}

bool names_a_method(const Aspect& aspect, const Vocabulary& lexicon) {
    return std::ranges::any_of(aspect.lexicon, [&](ConceptNumber number) {
        const Concept meant = lexicon.at(number);
        return meant.is("modality") || meant.is("method") || meant.is("stain");
    });
}

// Whether "such as" ends at this aspect and gives examples of the word before it, as in "hardware such as
// screws". In "lesions of the spleen such as cysts" it does not.
bool opens_examples(const TaggedText& request, const std::vector<Aspect>& aspects, size_t at) {
    const auto word = [&](size_t back) {
        return at >= back ? std::string_view(request.tokens[aspects[at - back].first].word) : "";
    };
    return word(0) == "as" && word(1) == "such" && word(3) != "the" && word(3) != "in";
}

// Commas join alternatives only in a list that ends in "or".
void link_alternatives(const TaggedText& request, std::vector<Aspect>& aspects) {
    bool follows_or = false;
    for (size_t i = 0; i < aspects.size(); ++i) {
        if (aspects[i].role != Aspect::subject) {
            follows_or = follows_or || request.tokens[aspects[i].first].word == "or" ||
                         opens_examples(request, aspects, i);
            continue;
        }
        if (!std::exchange(follows_or, false)) continue;
        aspects[i].is_alternative = true;
        size_t item = i;
        while (item > 0 && aspects[item - 1].role != Aspect::subject) --item;
        while (item-- > 1 && aspects[item].role == Aspect::subject &&
               request.tokens[aspects[item].first].gap == Token::Gap::comma) {
            aspects[item].is_alternative = true;
        }
    }
}

// A star after fewer than three characters is part of a name, as in "T2*".
bool has_star(std::span<const Token> word, std::string_view text) {
    const size_t end = word.back().end;
    return text.substr(end, 1) == "*" && end - word[0].begin >= 3 && !is_digit(word[0].word[0]) &&
           (end + 1 == text.size() || is_space(text[end + 1]) || text[end + 1] == ')' ||
            text[end + 1] == ',');
}

std::vector<Aspect> split_into_aspects(const TaggedText& request, std::string_view text) {
    const std::span<const Token> tokens = request.tokens;
    const auto starts_word = [&](size_t i) { return i == tokens.size() || !is_bound(tokens, i); };
    std::vector<Aspect> aspects;
    auto span = request.lexicon.begin();
    for (std::uint32_t first = 0; first < tokens.size(); first = aspects.back().last) {
        Aspect& aspect = aspects.emplace_back(Aspect{first, first + 1});
        while (!starts_word(aspect.last)) ++aspect.last;
        for (; span != request.lexicon.end() && span->first <= first; ++span) {
            // The "vascular" of "peri-vascular" is not asked for.
            if (span->first < first || span->last < aspect.last || !starts_word(span->last) ||
                has_star(tokens.subspan(first, span->last - first), text))
                continue;
            aspect.lexicon.push_back(span->number);
            aspect.last = span->last;
        }
        for (std::uint32_t i = first; i < aspect.last; ++i) {
            if (i == first || starts_word(i)) aspect.words.push_back({i});
            aspect.words.back().last = i + 1;
        }
        aspect.is_prefix =
            aspect.lexicon.empty() && has_star(tokens.subspan(first, aspect.last - first), text);
    }
    return aspects;
}

}  // namespace

std::vector<Aspect> find_aspects(const TaggedText& request, std::string_view text,
                                 const Vocabulary& lexicon) {
    std::vector<Aspect> aspects = split_into_aspects(request, text);
    for (size_t i = 0; i < aspects.size(); ++i) {
        Aspect& aspect = aspects[i];
        const Token& token = request.tokens[aspect.first];
        // The "chart" of "PRISMA chart".
        if (i > 0 && names_a_method(aspects[i - 1], lexicon) && aspect.last == aspect.first + 1 &&
            token.gap <= Token::Gap::space &&
            (token.stem == "chart" || token.stem == "graph" || token.stem == "diagram"))
            aspect.lexicon.clear();
        if (!aspect.lexicon.empty() || aspect.last > aspect.first + 1 || aspect.is_prefix) continue;
        // The "A" of "vitamin A" and the "I" of "collagen I".
        const bool is_label = token.capitals && is_tag(token) && token.gap == Token::Gap::space && i > 0 &&
                              aspects[i - 1].role == Aspect::subject;
        if ((is_filler_word(token) && !is_label) || request.polarity[aspect.first] == Polarity::trigger)
            aspect.role = Aspect::filler;
        else if (is_relating_word(token) ||
                 (i > 0 && is_word_for_result(token) && names_a_method(aspects[i - 1], lexicon)))
            aspect.role = Aspect::minor;
    }
    // A request without a subject means its words.
    for (const Aspect::Role lesser : {Aspect::minor, Aspect::filler}) {
        if (std::ranges::count(aspects, Aspect::subject, &Aspect::role) > 0) break;
        for (Aspect& aspect : aspects) aspect.role = aspect.role == lesser ? Aspect::subject : aspect.role;
    }
    link_alternatives(request, aspects);
    return aspects;
}

}  // namespace fovea
