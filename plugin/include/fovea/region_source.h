#pragma once

#include <vector>

#include "fovea/distance.h"
#include "fovea/schema.h"
#include "fovea/signal_source.h"

namespace fovea {

/// The source of the papers' signal. It matches the figures that have a pointer, and weighs each by
/// max_weight / (1 + d), where d is the least distance (Kim et al. equation 3) between a pointed region and
/// an example region. Combine it with OP_AND_MAYBE to favour such figures, or OP_AND to require them.
class RegionPostingSource final : public SignalPostingSource {
  public:
    /// Throws RequestError without an example, or for a weight that is negative.
    explicit RegionPostingSource(std::vector<Descriptor> examples, double max_weight = 1,
                                 const DistanceWeights& weights = {},
                                 Xapian::valueno slot = Schema().pointers_slot);
};

}  // namespace fovea
