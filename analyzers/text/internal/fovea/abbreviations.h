#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "fovea/tokens.h"

namespace fovea {

/// The long form of each abbreviation, by the Token::word of its parts run together.
using Abbreviations = std::map<std::string, std::vector<Token>>;

/// Adds those that `tokens` define, as "left ventricle (LV)" or in a legend, "LV: left ventricle".
/// The first definition stands.
void find_abbreviations(std::span<const Token> tokens, Abbreviations& found);

/// Adds those of Figure::abbreviations, in the same way.
void add_listed_abbreviations(std::span<const std::string> listed, Abbreviations& found);

/// Appends to Figure::abbreviations those that a passage of an article defines and the list lacks.
void list_abbreviations(std::string_view passage, std::vector<std::string>& listed);

/// The tokens from `first` up to `last` are a defined abbreviation.
struct AbbreviationUse {
    std::uint32_t first = 0, last = 0;
    const std::vector<Token>* long_form = nullptr;
};

std::vector<AbbreviationUse> find_short_forms(std::span<const Token> tokens,
                                              const Abbreviations& abbreviations);

}  // namespace fovea
