#pragma once

#include "fovea/tagged_text.h"

namespace fovea {

/// One thing that a request names: a concept, or a word that is part of none.
struct Aspect {
    std::uint32_t first = 0, last = 0;
    std::vector<ConceptNumber> lexicon, supplied;
    bool is_filler = false;       ///< "Show me", "of".
    bool is_alternative = false;  ///< To the aspect before: "cyst or abscess".
};

/// Covers every token once.
std::vector<Aspect> find_aspects(const TaggedText& request);

}  // namespace fovea
