#pragma once

#include "segmentation/hierarchy.h"

namespace fovea {

/// The number of segments in each level's cut, coarsest first.
constexpr std::array<int, 3> level_sizes{8, 40, 160};

/// The coarsest level that is at least as fine as the cut in which a segment first appears.
int level_of(const Hierarchy& hierarchy, int segment);

struct SalientSegment {
    int segment = 0;
    float saliency = 0;
};

/// The one or two most stable of the segments that cover from 30% to 95% of the picture.
std::vector<int> characteristic_segments(const Hierarchy& hierarchy);

/// Up to `count` segments whose boxes differ: first the characteristic ones, then the most salient.
std::vector<SalientSegment> salient_segments(const Hierarchy& hierarchy, int count);

}  // namespace fovea
