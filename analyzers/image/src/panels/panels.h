#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <vector>

#include "fovea/analysis.h"
#include "fovea/figure.h"
#include "fovea/sub_captions.h"

namespace fovea {

struct IsolatedLetter;
struct PanelModels;

constexpr int most_panels = 36;

struct Layout {
    std::vector<cv::Rect> frames;  ///< In reading order. A simple figure has one, the whole picture.
    std::string letters;           ///< For each frame the letter drawn in it, in upper case, or a space.
};

/// The panels of 8-bit BGR pixels. `parts` are those of the caption, if there is one.
Layout split_panels(const cv::Mat& pixels, const std::vector<SubCaption>& parts = {});

/// The same for a caller that has its own way to the picture's letters. `letters` is called once at most.
Layout split_panels(const cv::Mat& pixels, const std::vector<SubCaption>& parts,
                    const std::function<std::vector<IsolatedLetter>()>& letters, const PanelModels& models);

/// Gives panels their labels and captions: by Layout::letters, else by their places.
void link_sub_captions(const std::vector<SubCaption>& parts, std::string_view letters,
                       std::vector<Panel>& panels);

/// Gives labelled panels the mentions that cite their letters.
void link_mentions(const Figure& figure, std::vector<Panel>& panels);

}  // namespace fovea
