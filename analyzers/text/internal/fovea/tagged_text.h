#pragma once

#include <vector>

#include "fovea/abbreviations.h"
#include "fovea/vocabulary.h"

namespace fovea {

/// In "no sign of fracture", the first three words are the trigger and the last is denied.
enum class Polarity : std::uint8_t { affirmed, trigger, denied };

struct TaggedText {
    std::vector<Token> tokens;
    std::vector<Polarity> polarity;              ///< One for each token.
    std::vector<ConceptSpan> lexicon, supplied;  ///< In text order, from the vocabularies of these names.
    std::vector<AbbreviationUse> short_forms;    ///< These point into the abbreviations given to tag_text.

    bool is_denied(size_t token) const { return polarity[token] == Polarity::denied; }
};

/// Finds concepts and denials. An abbreviation that the article defines means its long form and nothing else.
TaggedText tag_text(std::vector<Token> tokens, const Vocabularies& vocabularies,
                    const Abbreviations& abbreviations = {}, Capitals capitals = Capitals::required);

}  // namespace fovea
