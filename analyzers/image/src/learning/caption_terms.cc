#include "learning/caption_terms.h"

#include <algorithm>
#include <utility>

#include "fovea/plain_text.h"

namespace fovea {

const Vocabulary& loaded_imaging_lexicon() {
    static const Vocabulary lexicon = [] {
        Vocabulary vocabulary = imaging_lexicon();
        vocabulary.load_all();
        return vocabulary;
    }();
    return lexicon;
}

std::vector<std::string> caption_terms(std::string_view caption) {
    const std::vector<Token> tokens = tokenize(caption);
    if (tokens.empty()) return {};
    const Vocabulary& lexicon = loaded_imaging_lexicon();
    std::vector<std::string> terms;
    for (const Token& token : tokens) {
        if (token.stem.size() > 1 && !is_digit(token.stem[0])) terms.push_back(token.stem);
    }
    bool modality_named = false;
    for (const ConceptSpan& span : lexicon.tag(tokens)) {
        const Concept named = lexicon.at(span.number);
        for (const std::string_view category : named.categories) terms.push_back('@' + std::string(category));
        const bool first_modality = named.is("modality") && !std::exchange(modality_named, true);
        std::vector<ConceptNumber> numbers = lexicon.implied_by(span.number);
        numbers.push_back(span.number);
        for (const ConceptNumber number : numbers) {
            const std::string id(lexicon.at(number).id);
            terms.push_back('#' + id);
            if (first_modality) terms.push_back('^' + id);
        }
    }
    std::ranges::sort(terms);
    terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
    return terms;
}

}  // namespace fovea
