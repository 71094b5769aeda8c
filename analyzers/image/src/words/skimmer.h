#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "words/line_frame.h"

// The skimmer is a small convolutional network that slides along a line and names the glyph centred at each
// place. It names none for markers, textures and text that is turned the wrong way.

namespace fovea {

struct GlyphGuess {
    std::string_view text;  ///< One character in UTF-8, or a space.
    float probability = 0;
};

struct Glyph {
    float at = 0;  ///< From the start of the line to its centre, in the picture's pixels.
    std::array<GlyphGuess, 3> guesses;  ///< The likeliest first.

    std::string_view text() const { return guesses[0].text; }
    float probability() const { return guesses[0].probability; }
};

/// The work of skimming a line, in columns of the network's input.
int skimming_cost(const LineFrame& line);

/// The glyphs of each line.
std::vector<std::vector<Glyph>> skim(const cv::Mat1b& grey, std::span<const LineFrame> lines);

std::string_view skimmer_digest();

}  // namespace fovea
