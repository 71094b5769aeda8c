#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "words/isolated_letters.h"

namespace fovea {

struct PanelLetter {
    char name;  ///< In upper case, however it is drawn.
    cv::Rect box;

    cv::Point centre() const { return (box.tl() + box.br()) / 2; }
};

/// The letters that label a figure's panels, in alphabetical order. Some may be missing.
struct LetterRun {
    std::vector<PanelLetter> letters;
    float merit = 0;  ///< The mean over its letters of how well each is read and fits the others.
};

/// Finds the letters A, B, C, ... of one size and style among a picture's isolated letters. `content` is the
/// picture without its margins, and `expected` the number of lettered parts in the caption, or 0.
LetterRun find_letter_run(const std::vector<IsolatedLetter>& candidates, cv::Rect content, int expected);

}  // namespace fovea
