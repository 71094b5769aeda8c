#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fovea {

struct Token {
    std::string word;                  ///< Case-folded, without accents, and with Greek letters spelled out.
    std::string singular;              ///< Its American spelling, without a plural ending.
    std::string stem;                  ///< The Snowball stem of its American spelling.
    std::uint32_t begin = 0, end = 0;  ///< Bytes of the text.
    /// The strongest punctuation between it and the token before.
    enum class Gap : std::uint8_t { hyphen, space, comma, bracket, clause, sentence } gap = Gap::sentence;
    bool capitals = false;     ///< Written like an abbreviation: "CT", "MRIs", "mRNA".
    bool has_capital = false;  ///< So also "Shh" and "The".
    /// With the token before it makes one written word: "IL-6", "H&E", "TNFα".
    bool is_joined = false;
};

/// Splits UTF-8 text at Unicode word boundaries. Thread-safe.
std::vector<Token> tokenize(std::string_view text);

/// The token that `parts` would be if nothing stood between them: "Ki67" for "Ki-67".
Token run_together(std::span<const Token> parts);

/// Names the rules and the stemmer behind tokenize(). Terms made under different names may not match.
const std::string& token_model_id();

/// Whether a Token::word only joins other words: "the", "of", "with".
bool is_stop_word(std::string_view word);

}  // namespace fovea
