#pragma once

#include <functional>
#include <vector>

#include "fovea/weights.h"

namespace fovea {

/// A weight by its name in a file. Reading, writing and tuning all follow from weight_table().
struct NamedWeight {
    std::string group;  ///< "text" or "fusion".
    std::string name;
    std::function<double&(Weights&)> in;
    /// The range that tuning searches. Both are 0 for a weight that it leaves alone.
    double least = 0, most = 0;
    bool is_share = false;  ///< It cannot be above 1.
};

const std::vector<NamedWeight>& weight_table();

}  // namespace fovea
