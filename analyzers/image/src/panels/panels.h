#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "fovea/analysis.h"
#include "fovea/sub_captions.h"

namespace fovea {

constexpr int most_panels = 36;

/// The panels of 8-bit BGR pixels, in reading order. A simple figure gives one, the whole picture.
/// `expected` is the number of parts in the caption, or 0: weaker cuts are accepted until it is reached.
std::vector<cv::Rect> split_panels(const cv::Mat& pixels, int expected = 0);

/// Gives panels their labels and captions: by the letters drawn in them, else by their places.
void link_sub_captions(const std::vector<SubCaption>& parts, const std::vector<Letter>& letters,
                       std::vector<Panel>& panels);

}  // namespace fovea
