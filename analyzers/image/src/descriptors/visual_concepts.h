#pragma once

#include "descriptors/extras.h"
#include "descriptors/responses.h"

namespace fovea {

constexpr int visual_concept_count = 96;

/// The colour and texture of each patch of an 8 x 8 grid on `box`, a row each.
cv::Mat1f concept_patches(const Responses& responses, cv::Rect2f box);

/// How often each concept of the shipped codebook is the nearest to a patch.
ExtraBytes visual_concepts(const Responses& responses, cv::Rect2f box);

}  // namespace fovea
