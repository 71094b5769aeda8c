#pragma once

#include "learning/patch_features.h"

namespace fovea {

/// One for each of patch_scales.
std::vector<PatchDictionary> train_dictionaries(const std::vector<Tile>& tiles, cv::RNG& random);

}  // namespace fovea
