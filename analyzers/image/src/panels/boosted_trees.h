#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fovea/bytes.h"

namespace fovea {

/// A gradient-boosted classifier. Its trees are complete and of one depth, so that they run without
/// branching.
class BoostedTrees {
  public:
    /// Reads the numbers of features and of trees as 32-bit integers. Then, for each tree, its nodes level by
    /// level, each a 32-bit feature and a float threshold above which the way is right; and its leaves as
    /// floats. Throws CorruptError.
    explicit BoostedTrees(ByteReader& reader);

    /// Throws Error if the model was trained on another number of features.
    float probability(std::span<const float> features) const;

  private:
    static constexpr int depth = 5, leaves = 1 << depth, lanes = 8;
    struct Tree {
        std::uint8_t feature[leaves]{};  ///< Node n has the children 2n and 2n + 1; the root is 1.
        float threshold[leaves]{};
        float value[leaves]{};
    };

    size_t features_;
    std::vector<Tree> trees_;  ///< Padded with empty trees to a multiple of `lanes`.
};

}  // namespace fovea
