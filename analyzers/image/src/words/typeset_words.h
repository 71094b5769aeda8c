#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fovea/analysis.h"

// The words that a PDF or an SVG sets as text need no OCR. They travel with the picture that is drawn from
// it, in a private chunk of the PNG.

namespace fovea {

std::string with_typeset_words(std::string png, const std::vector<Word>& words);

/// None for any other image, or if the chunk is damaged.
std::vector<Word> typeset_words_in(std::string_view image);

}  // namespace fovea
