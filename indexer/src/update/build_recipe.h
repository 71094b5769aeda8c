#pragma once

#include "fovea/analyze.h"
#include "fovea/recipe.h"

namespace fovea {

/// What this build would make an index with. `vocabulary` is the supplied vocabulary's origin().
Recipe build_recipe(const AnalysisOptions& settings, const std::string& vocabulary);

/// The settings that a recipe was made from.
AnalysisOptions settings_of(const Recipe& recipe);

/// Whether it has an image, and some stage is not as the recipe would have it.
bool is_outdated(const Analysis& analysis, const Recipe& recipe);

}  // namespace fovea
