#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "fovea/figure.h"

namespace fovea {

struct FigureTraining {
    /// Holds radiology/ and modality/. No figure named in radiology/qrels.txt is learned from.
    std::filesystem::path data;
    std::filesystem::path output;  ///< The folder for the model files, which the next build embeds.
    std::uint64_t seed = 1;
    /// Given each cross-validated measure, as a line of text.
    std::function<void(const std::string&)> report = [](const std::string&) {};
};

/// The codebook of the optional descriptor `visual_concepts`. Throws Error.
void train_visual_concepts(const FigureTraining& training);

/// The utility classifier, from the captions that Fovea has labels for. They are found by id in the data and
/// among `articles`. Throws Error if any is missing.
void train_utility_model(const FigureTraining& training, const std::vector<Figure>& articles);

}  // namespace fovea
