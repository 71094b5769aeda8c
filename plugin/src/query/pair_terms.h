#pragma once

#include "fovea/schema.h"
#include "fovea/tagged_text.h"

/// Terms that say how words lie in a text. Checking positions for that took nine tenths of a search's time.
namespace fovea {

/// Two stem or concept terms, in either order, are near each other.
std::string pair_term(const Schema& schema, const std::string& a, const std::string& b);

/// A concept's name of several words is written just so.
std::string wording_term(const Schema& schema, std::span<const Token> name);

/// The wording of each such name; each stem or lexicon concept with its neighbour, stop words aside; and each
/// site with each finding up to two places away, with what they imply, so that "hepatic angioma" is a liver
/// near a mass.
std::vector<std::string> pair_terms(const TaggedText& text, const Vocabulary& lexicon, const Schema& schema);

}  // namespace fovea
