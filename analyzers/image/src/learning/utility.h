#pragma once

#include "learning/linear_classifier.h"

namespace fovea {

/// From caption_terms().
Features caption_features(const std::vector<std::string>& terms);

/// By the shipped classifier, the likeliest first. Nothing without terms.
std::vector<LabelProbability> classify_utility(const std::vector<std::string>& terms);

}  // namespace fovea
