#pragma once

#include <string>

#include "words/skimmer.h"

namespace fovea {

/// What the skimmer made of the glyphs between two spaces.
struct SkimmedWord {
    LineFrame frame;
    std::vector<Glyph> glyphs;

    std::string text() const;
    /// The probability of its least certain letter or digit; 0 if it has none.
    float confidence() const;
};

struct TextLine {
    LineFrame frame;
    std::vector<SkimmedWord> words;  ///< At least one.
};

/// The lines of text in a picture, down to single characters: dark or light, upright or turned by 30 to 90
/// degrees, 6 to 90 pixels high. They are in no particular order. The work is bounded for any picture, and
/// small print and lone characters are the first to be left out.
std::vector<TextLine> find_text_lines(const cv::Mat1b& grey);

/// From 8-bit BGR or grey.
cv::Mat1b grey_of(const cv::Mat& pixels);

}  // namespace fovea
