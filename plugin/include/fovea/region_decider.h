#pragma once

#include <vector>

#include "fovea/distance.h"
#include "fovea/schema.h"
#include "fovea/signal_source.h"

namespace fovea {

/// Keeps the figures that have a pointer and, given examples, whose closest pointed region is within
/// `max_distance` of one (Kim et al. equation 3). With remote shards, filter on the term "XF:pointer:yes".
class RegionMatchDecider final : public SignalMatchDecider {
  public:
    explicit RegionMatchDecider(Xapian::valueno slot = Schema().pointers_slot)
        : RegionMatchDecider({}, 0, {}, slot) {}
    RegionMatchDecider(std::vector<Descriptor> examples, float max_distance,
                       const DistanceWeights& weights = {}, Xapian::valueno slot = Schema().pointers_slot);
};

}  // namespace fovea
