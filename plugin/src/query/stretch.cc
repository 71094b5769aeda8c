#include "query/stretch.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "query/picture_terms.h"
#include "query/sides.h"
#include "query/terms.h"

namespace fovea {

Stretch::Stretch(std::string_view text, const QueryContext& context)
    : context(context),
      text(text),
      tagged(tag_text(tokenize(text), context.vocabularies, {}, Capitals::optional)),
      aspects(find_aspects(tagged, text, context.vocabularies.lexicon)) {
    is_shouted_ =
        std::ranges::none_of(text, is_lower) && std::ranges::any_of(tagged.tokens, [&](const Token& token) {
            return tagged.tokens.size() > 1 && (token.word.size() > 5 || is_stop_word(token.word));
        });
    find_covers();
}

void Stretch::find_covers() {
    const Schema& schema = context.schema;
    for (const auto& [first, last, number] : tagged.supplied) {
        if (covers.empty() || covers.back().tokens.first != first || covers.back().tokens.last != last)
            covers.push_back({{first, last}});
        covers.back().supplied.push_back(number);
        covers.back().terms.push_back(make_term(
            schema.supplied_concept, context.vocabularies.supplied.id(number), tagged.is_denied(first)));
    }
    // "Wild type" for "wildtype", and "caspase 3" for "caspase-3".
    const Aspect* before = nullptr;
    TokenRange word_before;
    for (const Aspect& aspect : aspects) {
        for (const TokenRange word : aspect.words) {
            const Token& token = tagged.tokens[word.first];
            if (before != nullptr && token.gap <= Token::Gap::space && !aspect.is_prefix &&
                (token.is_joined || (before->role != Aspect::filler && aspect.role != Aspect::filler))) {
                Cover cover{{word_before.first, word.last}};
                cover.terms = word_terms(aspect, cover.tokens, schema.any_field);
                std::erase_if(cover.terms,
                              [&](const std::string& term) { return !context.database.term_exists(term); });
                if (!cover.terms.empty()) covers.push_back(std::move(cover));
            }
            before = &aspect;
            word_before = word;
        }
    }
    std::ranges::stable_sort(covers, {}, [](const Cover& cover) { return cover.tokens.first; });
}

std::string_view Stretch::typed(TokenRange range) const {
    const size_t begin = tagged.tokens[range.first].begin;
    return text.substr(begin, tagged.tokens[range.last - 1].end - begin);
}

bool Stretch::is_in_class(const Aspect& aspect, std::string_view name) const {
    return std::ranges::any_of(aspect.lexicon,
                               [&](ConceptNumber n) { return context.vocabularies.lexicon.at(n).is(name); });
}

bool Stretch::names_a_kind(const Aspect& aspect) const {
    return !is_denied(aspect) && std::ranges::any_of(aspect.lexicon, [&](ConceptNumber n) {
        return !appearance_terms(context.schema, context.vocabularies.lexicon.id(n)).empty();
    });
}

std::vector<const Cover*> Stretch::covers_of(const Aspect& aspect) const {
    std::vector<const Cover*> found;
    for (const Cover& cover : covers) {
        if (cover.contains(aspect)) found.push_back(&cover);
    }
    return found;
}

std::vector<TokenRange> Stretch::content_words(const Aspect& aspect) const {
    std::vector<TokenRange> words = aspect.words;
    std::erase_if(words, [&](TokenRange word) {
        const Token& token = tagged.tokens[word.first];
        return word.last == word.first + 1 && !token.capitals && is_stop_word(token.word);
    });
    return words.empty() ? aspect.words : words;
}

Terms Stretch::word_terms(const Aspect& aspect, TokenRange word, const std::string& prefix) const {
    if (aspect.is_prefix) return prefix_terms(aspect, prefix);
    const Token& token = tagged.tokens[word.first];
    const bool denied = tagged.is_denied(word.first);
    Terms terms;
    for (const std::string& stem : name_stems(tokens(word)))
        terms.push_back(make_term('Z' + prefix, stem, denied));
    if (word.last > word.first + 1 || token.word.size() > 5) return terms;
    // Stop words have no stem term of their own.
    if (!token.capitals && is_stop_word(token.word) && prefix == context.schema.any_field)
        return {make_term(prefix, token.word)};

    const std::string acronym = acronym_term(prefix, token, denied);
    const bool is_inflected = token.stem != token.word;
    if (is_acronym(token) && !is_shouted_ && is_everyday_word(token)) {
        // A word in capitals that no figure writes so is only emphasis.
        if (token.word.size() <= 4 &&
            (is_inflected || !aspect.lexicon.empty() || context.database.term_exists(acronym)))
            return {acronym};
    }
    if ((is_inflected || is_everyday_word(token)) && context.database.term_exists(acronym)) {
        if (is_inflected || token.capitals) terms.push_back(acronym);
    }
    return terms;
}

// The stems of the words that start so, and the stems and names that start so themselves.
Terms Stretch::prefix_terms(const Aspect& aspect, const std::string& prefix) const {
    constexpr size_t most = 10'000;
    const std::string start = run_together(tokens({aspect.first, aspect.last})).word;
    const std::string& any_field = context.schema.any_field;
    std::set<std::string> terms;
    const auto for_each_term = [&](const std::string& begun, const auto& make) {
        for (auto term = context.database.allterms_begin(begun); term != Xapian::TermIterator(); ++term) {
            if (std::string made = make(*term); !made.empty()) terms.insert(std::move(made));
            if (terms.size() > most)
                throw RequestError(
                    fmt::format("more than {} words start with '{}': give more letters", most, start));
        }
    };
    for_each_term(any_field + start, [&](const std::string& term) {
        return stem_term(prefix, run_together(std::array{Token{term.substr(any_field.size())}}),
                         is_denied(aspect));
    });
    // The word "hepatocyte" already stands for the name "hepatocyte 3".
    const auto unless_numbered = [&](const std::string& term) {
        return is_digit(term.back()) && aspect.last == aspect.first + 1 &&
                       std::ranges::none_of(start, is_digit)
                   ? ""
                   : term;
    };
    for (const std::string& begun : {start, '^' + start})
        for_each_term(make_term('Z' + prefix, begun, is_denied(aspect)), unless_numbered);
    return terms.empty() ? Terms{make_term('Z' + prefix, start, is_denied(aspect))}
                         : Terms(terms.begin(), terms.end());
}

std::string Stretch::concept_term(ConceptNumber number) const {
    return make_term(context.schema.lexicon_concept, context.vocabularies.lexicon.id(number));
}

Terms Stretch::concept_terms(const Aspect& aspect) const {
    Terms terms;
    for (const ConceptNumber number : aspect.lexicon)
        terms.push_back(make_term(context.schema.lexicon_concept, context.vocabularies.lexicon.id(number),
                                  is_denied(aspect)));
    return terms;
}

Terms Stretch::placed_terms(const Aspect& aspect) const {
    if (!aspect.lexicon.empty()) return concept_terms(aspect);
    return {stem_term(context.schema.any_field, tagged.tokens[aspect.last - 1], is_denied(aspect))};
}

const Aspect* Stretch::sided_by(const Aspect& aspect) const {
    if (aspect.last > aspect.first + 1 || other_side(tagged.tokens[aspect.first].word).empty() ||
        is_denied(aspect))
        return nullptr;
    const Aspect* head = nullptr;
    for (const Aspect* next = &aspect + 1; next != aspects.data() + aspects.size(); ++next) {
        const Token& token = tagged.tokens[next->first];
        if (token.word == "sided" || token.word == "side") continue;
        if (token.gap > Token::Gap::space || next->role != Aspect::subject || is_in_class(*next, "modality"))
            break;
        head = next;
    }
    // "An effusion on the left".
    for (const Aspect* before = &aspect; head == nullptr && before != aspects.data();) {
        if (--before; before->role == Aspect::subject) head = before;
    }
    return head != nullptr && other_side(tagged.tokens[head->first].word).empty() ? head : nullptr;
}

// Whether its words stand for it wherever they are. They may be a "heart valve", but not a "forest plot" or a
// "left ventricle". Nor is any T that of "T cell", if some figure has those two together.
bool Stretch::has_own_words(const Aspect& aspect) const {
    const Token& token = tagged.tokens[aspect.first];
    if (aspect.words.size() > 1)
        return !is_in_class(aspect, "modality") && !is_in_class(aspect, "method") &&
               other_side(token.word).empty();
    return aspect.last > aspect.first + 1 || !is_tag(token) || is_number(token.word) ||
           covers_of(aspect).empty();
}

// A picture of a gel answers for "gel". It also answers for the usual kind of gel, a western blot, unless the
// text names another kind. It never answers for a rarer one.
Condition Stretch::appearance(ConceptNumber number) const {
    const Vocabulary& lexicon = context.vocabularies.lexicon;
    if (!lexicon.at(number).is("usual"))
        return Condition::any_term(appearance_terms(context.schema, lexicon.id(number)));
    const std::string_view type = panel_type_of(lexicon, number);
    return {Condition::first_but_not_second,
            {},
            {Condition::any_term(appearance_terms(context.schema, type)),
             Condition::any_term({narrowed_term(context.schema, type)})}};
}

Condition Stretch::in_field(const Aspect& aspect, const std::string& prefix) const {
    Condition words{Condition::all};
    for (const TokenRange word : content_words(aspect))
        words.add(Condition::any_term(word_terms(aspect, word, prefix)));
    return words;
}

Condition Stretch::condition(const Aspect& aspect, bool by_appearance) const {
    const Schema& schema = context.schema;
    const std::string& first_word = tagged.tokens[aspect.first].word;
    Condition ways = Condition::any_term(concept_terms(aspect));
    if (const Aspect* thing = sided_by(aspect)) {
        Condition on_other_side;
        for (const std::string& term : placed_terms(*thing)) {
            ways.add({Condition::one_term, sided_term(schema, first_word, term)});
            on_other_side.add({Condition::one_term, sided_term(schema, other_side(first_word), term)});
        }
        ways.add({Condition::first_but_not_second, {}, {in_field(aspect, schema.any_field), on_other_side}});
    } else if (has_own_words(aspect)) {
        ways.add(in_field(aspect, schema.any_field));
    }
    for (const Cover* cover : covers_of(aspect)) ways.add(Condition::any_term(cover->terms));
    for (const ConceptNumber number : aspect.lexicon) {
        if (is_denied(aspect)) break;
        if (by_appearance) ways.add(appearance(number));
        Condition parts{Condition::all};
        for (const ConceptNumber part : context.vocabularies.lexicon.at(number).parts) {
            Condition has_part = Condition::any_term({concept_term(part)});
            if (by_appearance) has_part.add(appearance(part));
            parts.add(std::move(has_part));
        }
        if (!parts.children.empty()) ways.add(std::move(parts));
    }
    return ways;
}

}  // namespace fovea
