#pragma once

#include <vector>

#include "fovea/distance.h"
#include "fovea/schema.h"

namespace fovea {

/// Keeps the figures that have a pointer and, given examples, whose closest pointed region is within
/// `max_distance` of one (Kim et al. equation 3). Pass it to Xapian::Enquire::get_mset.
///
/// Xapian cannot send a decider to a remote shard. There, filter on the term "XF:pointer:yes".
class RegionMatchDecider final : public Xapian::MatchDecider {
  public:
    explicit RegionMatchDecider(Xapian::valueno slot = Schema().pointers_slot) : slot_(slot) {}
    RegionMatchDecider(std::vector<Descriptor> examples, float max_distance,
                       const DistanceWeights& weights = {}, Xapian::valueno slot = Schema().pointers_slot)
        : examples_(std::move(examples)), max_distance_(max_distance), weights_(weights), slot_(slot) {}

    bool operator()(const Xapian::Document& document) const override;

  private:
    std::vector<Descriptor> examples_;
    float max_distance_ = 0;
    DistanceWeights weights_;
    Xapian::valueno slot_;
};

}  // namespace fovea
