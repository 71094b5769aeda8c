#pragma once

#include "query/terms.h"

/// Which side a text says that a thing is on, so that "right effusion; the left lung is clear" is no left
/// effusion.
namespace fovea {

/// "left" for "right" and the reverse. Empty for any other word.
std::string_view other_side(std::string_view word);

/// The thing with this stem or concept term is on that side.
std::string sided_term(const Schema& schema, std::string_view side, const std::string& term);

/// A side holds for the noun phrase that it opens and, after "in", "on" or "of", for the one before.
std::vector<std::string> sided_terms(std::span<const Token> tokens, std::span<const MeaningTerm> meanings,
                                     const Schema& schema);

}  // namespace fovea
