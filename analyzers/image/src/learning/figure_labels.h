#pragma once

#include "learning/linear_classifier.h"
#include "learning/picture_model.h"

namespace fovea {

/// From caption_terms().
Features caption_features(const std::vector<std::string>& terms);

/// What the panels are, and how far they disagree. Nothing without panels.
Features panel_features(const std::vector<PanelReading>& panels);

/// One modality classifier is trained for each of these.
enum class Evidence { image, both };
Features modality_features(Evidence evidence, const std::vector<std::string>& terms,
                           const std::vector<PanelReading>& panels);

/// By the shipped classifiers, the likeliest first. No modality without panels, and no utility without terms.
std::vector<LabelProbability> classify_modality(const std::vector<std::string>& terms,
                                                const std::vector<PanelReading>& panels);
std::vector<LabelProbability> classify_utility(const std::vector<std::string>& terms);

}  // namespace fovea
