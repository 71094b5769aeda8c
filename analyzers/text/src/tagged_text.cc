#include "fovea/tagged_text.h"

#include <algorithm>

#include "negation.h"

namespace fovea {
namespace {

std::vector<ConceptSpan> find_concepts(const std::vector<Token>& tokens, const Vocabulary& vocabulary,
                                       const Abbreviations& abbreviations, Capitals capitals) {
    std::vector<ConceptSpan> spans = vocabulary.tag(tokens, capitals);
    if (abbreviations.empty()) return spans;
    const auto is_defined = [&](size_t i) {
        return tokens[i].capitals && abbreviations.contains(tokens[i].word);
    };
    std::erase_if(spans, [&](const ConceptSpan& span) {
        return span.last == span.first + 1 && is_defined(span.first);
    });
    for (std::uint32_t i = 0; i < tokens.size(); ++i) {
        if (!is_defined(i)) continue;
        for (const ConceptSpan& span : vocabulary.tag(abbreviations.at(tokens[i].word))) {
            spans.push_back({i, i + 1, span.number});
        }
    }
    std::ranges::stable_sort(spans, {}, &ConceptSpan::first);
    return spans;
}

}  // namespace

TaggedText tag_text(std::vector<Token> tokens, const Vocabularies& vocabularies,
                    const Abbreviations& abbreviations, Capitals capitals) {
    TaggedText text{std::move(tokens)};
    text.polarity = find_polarity(text.tokens);
    text.lexicon = find_concepts(text.tokens, vocabularies.lexicon, abbreviations, capitals);
    text.supplied = find_concepts(text.tokens, vocabularies.supplied, abbreviations, capitals);
    return text;
}

}  // namespace fovea
