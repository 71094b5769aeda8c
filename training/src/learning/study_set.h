#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "decode/decode_image.h"
#include "fovea/figure.h"

namespace fovea {

/// A figure to learn from.
struct StudyFigure {
    Figure figure;               ///< Its image path can be opened.
    std::string modality;        ///< Its label, if it has one.
    std::string named_modality;  ///< The only one that its caption names, if so.
    bool watermarked = false;
    bool judged = false;  ///< Relevance judgments mention it, so it may be measured but not learned from.
};

constexpr int study_folds = 5;
int fold_of(const Figure& figure);

/// The figures of radiology/figures.jsonl and modality/figures.jsonl under `data`. Throws Error.
std::vector<StudyFigure> read_study_set(const std::filesystem::path& data);

/// The picture, without a watermark's rows.
DecodedImage study_image(const StudyFigure& figure);

}  // namespace fovea
