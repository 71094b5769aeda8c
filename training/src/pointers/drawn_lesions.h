#pragma once

#include <optional>

#include "pointers/chance.h"
#include "pointers/corpus.h"
#include "pointers/region_proposer.h"

namespace fovea {

/// A picture without overlays, the pointers that belong on it, and what each means where that is known.
struct TargetScene {
    Pyramid pyramid;
    std::vector<Aim> aims;
    std::vector<std::optional<Box>> targets;
};

/// A real figure with a few lesions blended in, each with pointers placed as authors place them.
TargetScene drawn_lesions(const std::vector<Scene>& backgrounds, Chance& chance);

}  // namespace fovea
