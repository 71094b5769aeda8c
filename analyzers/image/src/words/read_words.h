#pragma once

#include "fovea/analysis.h"
#include "words/article_words.h"
#include "words/privacy.h"
#include "words/text_lines.h"

namespace fovea {

constexpr size_t most_words = 1000;

struct LineToRead {
    TextLine line;
    int panel = 0;
    bool guarded = false;  ///< It may name a patient: see words/privacy.h.
};

/// The words of `lines` that can be trusted, in reading order, with boxes in the pixels of `grey`.
/// Tesseract reads again those that neither the skimmer nor the article makes certain, as far as a fixed
/// amount of work allows. A number or a single letter is kept only in a line with other words.
std::vector<Word> read_words(const cv::Mat1b& grey, std::vector<LineToRead> lines,
                             const ArticleWords& article);

/// Adds the words that a PDF or an SVG set as text to those that were read, under the same rules of privacy.
void add_typeset_words(std::vector<Word>& words, const std::vector<Word>& typeset, const PrivacyMap& map,
                       const ArticleWords& article);

}  // namespace fovea
