#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "decode/decode_image.h"
#include "fovea/figure.h"
#include "fovea/geometry.h"

namespace fovea {

/// A figure to learn from.
struct StudyFigure {
    Figure figure;  ///< Its image path can be opened.
    std::vector<std::string> terms;
    std::string modality;                                  ///< Its label, if it has one.
    std::string named_modality;                            ///< The only one that its caption names, if so.
    std::vector<std::pair<Box, std::string>> panel_kinds;  ///< Our labels for the panels of a mixed figure.
    bool watermarked = false;
    bool judged = false;  ///< Relevance judgments mention it, so it may be measured but not learned from.
    int fold = 0;         ///< The figures of an article share one.
    cv::Mat1f topics;     ///< Its caption's place in the latent space: a row, or empty.
};

constexpr int study_folds = 5;
int fold_of(const Figure& figure);

/// The figures of radiology/figures.jsonl and modality/figures.jsonl under `data`. Throws Error.
std::vector<StudyFigure> read_study_set(const std::filesystem::path& data);

/// The index in picture_kinds of one of its panels, in pixels of the original; -1 if unknown.
int kind_of(const StudyFigure& figure, const Box& panel);

/// The picture, without a watermark's rows.
DecodedImage study_image(const StudyFigure& figure);

/// Latent semantic analysis of the radiology captions that are not judged.
void add_topics(std::vector<StudyFigure>& figures);

}  // namespace fovea
