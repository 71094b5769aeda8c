#pragma once

#include <utility>
#include <vector>

namespace fovea {

/// The chance that a relevant item scores above an irrelevant one, ties counting half.
double roc_area(std::vector<std::pair<float, bool>> scored);

}  // namespace fovea
