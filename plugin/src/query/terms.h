#pragma once

#include "fovea/schema.h"
#include "fovea/tagged_text.h"

namespace fovea {

/// Shortened, with a hash, to what Xapian allows.
std::string make_term(std::string_view prefix, std::string_view text, bool denied = false);

/// Starts with Z, as the stems of Xapian's own tools do.
std::string stem_term(const std::string& prefix, const Token& token, bool denied);

/// The word is written in capitals, where that matters: "AIDS", "FISH".
std::string acronym_term(const std::string& prefix, const Token& token, bool denied);

/// A term that says what some tokens mean, whatever field they are in.
struct MeaningTerm {
    std::string term;
    std::uint32_t first = 0, last = 0;
    bool is_implied = false;
};

/// The stems of a text's names as single words, "ki67" for "Ki-67", and its acronym terms.
std::vector<MeaningTerm> name_terms(const TaggedText& text, const std::string& prefix);

/// The stems, names and concepts of a text, and the concepts that those imply.
std::vector<MeaningTerm> meaning_terms(const TaggedText& text, const Abbreviations& abbreviations,
                                       const Vocabularies& vocabularies, const Schema& schema);

}  // namespace fovea
