#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fovea/tokens.h"

namespace fovea {

/// A panel's label in a caption, or a list of them, with its punctuation.
struct Marker {
    size_t begin = 0, end = 0;  ///< Bytes of the caption.
    size_t token = 0, next_token = 0;
    std::vector<std::string> labels;  ///< As in SubCaption.
    bool capital = false;
    bool bracketed = false;
    bool bare = false;  ///< Without punctuation: the journal prints it in bold, which plain text has lost.
    bool opens_sentence = false;
};

/// The markers that part a caption, in the order of the text: letters from A on, or else two places.
std::vector<Marker> find_markers(std::string_view caption, const std::vector<Token>& tokens);

/// `text` without any of `characters` at either end.
std::string_view stripped(std::string_view text, std::string_view characters);

/// Removes a hyphen, dash or minus sign from the start of `text`, and says whether there was one.
bool skip_dash(std::string_view& text);

/// Removes the primes of "A′" or "A''" from the start of `text`.
void skip_primes(std::string_view& text);

}  // namespace fovea
