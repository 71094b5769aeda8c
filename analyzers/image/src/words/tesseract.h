#pragma once

#include <string>
#include <vector>

#include "words/line_frame.h"

namespace fovea {

struct RecognisedWord {
    std::string text;
    float from = 0, to = 0;  ///< Its place, as shares of the length of the line.
    float confidence = 0;    ///< From 0 to 1.
};

/// Reads one line with Tesseract's LSTM recogniser, on the calling thread alone. The library and its English
/// data are loaded on first use. Throws Error, naming the package, if either is missing.
std::vector<RecognisedWord> recognise_line(const cv::Mat1b& grey, const LineFrame& line);

}  // namespace fovea
