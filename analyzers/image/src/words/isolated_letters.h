#pragma once

#include "words/text_lines.h"

namespace fovea {

/// An upright Latin letter that is no part of a word, and so may label a panel: A, b, (C), d) or E.
struct IsolatedLetter {
    Box box;  ///< With its brackets or full stop.
    /// The likeliest first, which is a letter. The others may be any glyph. Alone, c, o, s, v, w, x and z
    /// look like their capitals, and l like I.
    std::array<GlyphGuess, 3> guesses;
    bool light = false;        ///< Lighter than its ground.
    bool punctuated = false;   ///< It has a bracket or a full stop.
    bool starts_line = false;  ///< Words follow it closely, as in "B Wild type".
};

std::vector<IsolatedLetter> isolated_letters(const std::vector<TextLine>& lines);

}  // namespace fovea
