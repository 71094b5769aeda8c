#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "fovea/tokens.h"

namespace fovea {

/// The long form of each abbreviation, by its Token::word.
using Abbreviations = std::unordered_map<std::string, std::vector<Token>>;

/// Adds those that `tokens` define, as "left ventricle (LV)" or in a legend, "LV: left ventricle".
/// The first definition stands.
void find_abbreviations(std::span<const Token> tokens, Abbreviations& found);

}  // namespace fovea
