#include "query/terms.h"

#include <fmt/format.h>

#include "fovea/bytes.h"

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

std::vector<MeaningTerm> meaning_terms(const TaggedText& text, const Abbreviations& abbreviations,
                                       const Vocabularies& vocabularies, const Schema& schema) {
    std::vector<MeaningTerm> terms;
    terms.reserve(text.tokens.size() * 3);
    for (std::uint32_t i = 0; i < text.tokens.size(); ++i) {
        const auto add_stem = [&](const Token& token, bool is_implied) {
            if (!token.capitals && is_stop_word(token.word)) return;
            terms.push_back({stem_term(schema.any_field, token, text.is_denied(i)), i, i + 1, is_implied});
        };
        add_stem(text.tokens[i], false);
        const auto long_form =
            text.tokens[i].capitals ? abbreviations.find(text.tokens[i].word) : abbreviations.end();
        if (long_form == abbreviations.end()) continue;
        for (const Token& token : long_form->second) add_stem(token, true);
    }
    add_concepts(text, text.lexicon, vocabularies.lexicon, schema.lexicon_concept, terms);
    add_concepts(text, text.supplied, vocabularies.supplied, schema.supplied_concept, terms);
    return terms;
}

}  // namespace fovea
