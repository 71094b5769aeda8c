#include "query/terms.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "fovea/bytes.h"
#include "fovea/names.h"
#include "fovea/word_vectors.h"

namespace fovea {
namespace {

void add_concepts(const TaggedText& text, const std::vector<ConceptSpan>& spans, const Vocabulary& vocabulary,
                  const std::string& prefix, std::vector<MeaningTerm>& terms) {
    for (const auto& [first, last, number] : spans) {
        const bool denied = text.is_denied(first);
        terms.push_back({make_term(prefix, vocabulary.id(number), denied), first, last, false});
        if (denied) continue;
        for (const ConceptNumber implied : vocabulary.implied_by(number)) {
            terms.push_back({make_term(prefix, vocabulary.id(implied)), first, last, true});
        }
    }
}

// Where a long form is written out, its abbreviation is implied.
void add_short_forms(const TaggedText& text, const Abbreviations& abbreviations, const Schema& schema,
                     std::vector<MeaningTerm>& terms) {
    std::unordered_multimap<std::string_view, const Abbreviations::value_type*> by_first_stem;
    // A legend of thousands would cost more than its text.
    constexpr size_t most = 256;
    for (const auto& entry : abbreviations) {
        if (by_first_stem.size() < most) by_first_stem.emplace(entry.second[0].stem, &entry);
    }
    for (std::uint32_t i = 0; i < text.tokens.size() && !by_first_stem.empty(); ++i) {
        for (auto [found, end] = by_first_stem.equal_range(text.tokens[i].stem); found != end; ++found) {
            const auto& [word, long_form] = *found->second;
            const auto written =
                std::span(text.tokens).subspan(i, std::min(long_form.size(), text.tokens.size() - i));
            if (!std::ranges::equal(written, long_form, {}, &Token::stem, &Token::stem)) continue;
            const Token short_form = run_together(std::array{Token{word}});
            const bool needs_capitals =
                word.size() <= 5 && (short_form.stem != word || is_everyday_word(short_form));
            terms.push_back(
                {(needs_capitals ? acronym_term : stem_term)(schema.any_field, short_form, text.is_denied(i)),
                 i, static_cast<std::uint32_t>(i + written.size()), true});
        }
    }
}

}  // namespace

std::string make_term(std::string_view prefix, std::string_view text, bool denied) {
    constexpr size_t longest = 200;
    std::string term(prefix);
    if (denied) term += '!';
    term += text;
    return term.size() <= longest ? term
                                  : fmt::format("{}#{:016x}", term.substr(0, longest - 17), hash_bytes(term));
}

std::string stem_term(const std::string& prefix, const Token& token, bool denied) {
    return make_term('Z' + prefix, token.stem, denied);
}

std::string acronym_term(const std::string& prefix, const Token& token, bool denied) {
    return make_term('Z' + prefix, '^' + token.word, denied);
}

std::vector<MeaningTerm> name_terms(const TaggedText& text, const std::string& prefix) {
    const std::span<const Token> tokens = text.tokens;
    std::vector<MeaningTerm> terms;
    const auto add = [&](TokenRange name, size_t skipped) {
        const std::vector<std::string> stems = name_stems(tokens.subspan(name.first, name.last - name.first));
        for (const std::string& stem : std::span(stems).subspan(skipped))
            terms.push_back(
                {make_term('Z' + prefix, stem, text.is_denied(name.first)), name.first, name.last});
    };
    for (const TokenRange name : possible_names(tokens)) add(name, 0);
    for (std::uint32_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token.capitals && token.word.size() > 5) add({i, i + 1}, 1);
        if (is_acronym(token) && (token.stem != token.word || is_everyday_word(token)))
            terms.push_back({acronym_term(prefix, token, text.is_denied(i)), i, i + 1});
    }
    return terms;
}

std::vector<MeaningTerm> meaning_terms(const TaggedText& text, const Abbreviations& abbreviations,
                                       const Vocabularies& vocabularies, const Schema& schema) {
    std::vector<MeaningTerm> terms = name_terms(text, schema.any_field);
    terms.reserve(text.tokens.size() * 3);
    const auto add_stem = [&](const Token& token, TokenRange at) {
        if (token.capitals || !is_stop_word(token.word))
            terms.push_back(
                {stem_term(schema.any_field, token, text.is_denied(at.first)), at.first, at.last});
    };
    const bool is_all_capitals =
        std::ranges::all_of(text.tokens, [](const Token& t) { return t.capitals || is_tag(t); });
    for (std::uint32_t i = 0; i < text.tokens.size(); ++i) {
        // "AIDS" is no form of "aid".
        const Token& token = text.tokens[i];
        if (is_all_capitals || !is_acronym(token) || token.stem == token.word) add_stem(token, {i, i + 1});
    }
    for (const auto& [first, last, long_form] : text.short_forms) {
        for (const Token& token : *long_form) add_stem(token, {first, last});
    }
    add_short_forms(text, abbreviations, schema, terms);
    add_concepts(text, text.lexicon, vocabularies.lexicon, schema.lexicon_concept, terms);
    add_concepts(text, text.supplied, vocabularies.supplied, schema.supplied_concept, terms);
    return terms;
}

}  // namespace fovea
