#pragma once

#include <span>
#include <string>
#include <vector>

#include "fovea/tokens.h"

/// Names that people write in one word or in several: "Ki67", "Ki-67" and "Ki 67".
namespace fovea {

/// The tokens from `first` up to `last`.
struct TokenRange {
    std::uint32_t first = 0, last = 0;
};

/// The stems under which some tokens stand as one word. A Greek letter gives a second, with the Latin letter
/// that is typed for it: "nfkappab" and "nfkb".
std::vector<std::string> name_stems(std::span<const Token> parts);

/// Every stretch of two to four tokens that may be one name: the parts of a hyphenated word, and a word
/// beside a number or a single letter, as in "caspase 3" and "T cell".
std::vector<TokenRange> possible_names(std::span<const Token> tokens);

/// Whether token `i` belongs with the one before, because one of them means nothing alone: so in "IL-6",
/// "H&E" and "peri-vascular", and not in "elastase-driven".
bool is_bound(std::span<const Token> tokens, size_t i);

/// A number, a single letter or a Greek one.
bool is_tag(const Token& token);

/// With each hyphenated word run together.
std::vector<Token> without_hyphens(std::span<const Token> tokens);

/// Up to five letters in capitals, which may also spell a word: "AIDS", "PET".
bool is_acronym(const Token& token);

}  // namespace fovea
