#pragma once

#include "fovea/names.h"
#include "fovea/tagged_text.h"

namespace fovea {

/// One thing that a request names: a lexicon concept, or a word or name that is part of none.
struct Aspect {
    enum Role {
        subject,
        minor,  ///< It only ranks: "versus", or the "analysis" of "western blot analysis".
        filler  ///< "Show me", "of".
    };

    std::uint32_t first = 0, last = 0;
    std::vector<TokenRange> words;  ///< A name such as "IL-6" is one.
    std::vector<ConceptNumber> lexicon;
    Role role = subject;
    bool is_alternative = false;  ///< To the subject before: "cyst or abscess".
    bool is_prefix = false;       ///< A star follows it.
};

/// Covers every token once.
std::vector<Aspect> find_aspects(const TaggedText& request, std::string_view text, const Vocabulary& lexicon);

}  // namespace fovea
