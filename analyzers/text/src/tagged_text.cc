#include "fovea/tagged_text.h"

#include <algorithm>

#include "fovea/plain_text.h"
#include "negation.h"

namespace fovea {
namespace {

// "Retro-peritoneal" means what "retroperitoneal" does, unless a name already takes in both its parts.
void tag_broken_words(const std::vector<Token>& tokens, const Vocabulary& vocabulary, Capitals capitals,
                      std::vector<ConceptSpan>& spans) {
    std::vector<bool> continues(tokens.size());
    for (const ConceptSpan& span : spans)
        std::fill(continues.begin() + span.first + 1, continues.begin() + span.last, true);
    for (std::uint32_t i = 1; i < tokens.size(); ++i) {
        if (!tokens[i].is_joined || continues[i]) continue;
        const Token whole = run_together(std::span(tokens).subspan(i - 1, 2));
        if (whole.word.size() < 3 || is_number(tokens[i - 1].word)) continue;
        for (const ConceptSpan& span : vocabulary.tag({&whole, 1}, capitals))
            spans.push_back({i - 1, i + 1, span.number});
    }
}

std::vector<ConceptSpan> find_concepts(const TaggedText& text, const Vocabulary& vocabulary,
                                       Capitals capitals) {
    if (vocabulary.size() == 0) return {};
    std::vector<ConceptSpan> spans = vocabulary.tag(text.tokens, capitals);
    tag_broken_words(text.tokens, vocabulary, capitals, spans);
    std::vector<bool> is_defined(text.tokens.size());
    for (const AbbreviationUse& use : text.short_forms) is_defined[use.first] = use.last == use.first + 1;
    std::erase_if(spans, [&](const ConceptSpan& span) {
        return span.last == span.first + 1 && is_defined[span.first];
    });
    for (const AbbreviationUse& use : text.short_forms) {
        for (const ConceptSpan& span : vocabulary.tag(*use.long_form))
            spans.push_back({use.first, use.last, span.number});
    }
    std::ranges::stable_sort(spans, [](const ConceptSpan& a, const ConceptSpan& b) {
        return std::pair(a.first, b.last) < std::pair(b.first, a.last);
    });
    return spans;
}

}  // namespace

TaggedText tag_text(std::vector<Token> tokens, const Vocabularies& vocabularies,
                    const Abbreviations& abbreviations, Capitals capitals) {
    TaggedText text{std::move(tokens)};
    text.polarity = find_polarity(text.tokens);
    text.short_forms = find_short_forms(text.tokens, abbreviations);
    text.lexicon = find_concepts(text, vocabularies.lexicon, capitals);
    text.supplied = find_concepts(text, vocabularies.supplied, capitals);
    return text;
}

}  // namespace fovea
