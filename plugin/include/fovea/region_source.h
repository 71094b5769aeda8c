#pragma once

#include <vector>

#include "fovea/distance.h"
#include "fovea/schema.h"

namespace fovea {

/// Matches the figures that have a pointer, and weighs each by the pointed region that is closest to any of
/// the example regions: max_weight / (1 + distance), with the distance of Kim et al. equation 3.
///
/// Combine it with OP_AND_MAYBE to favour such figures, or OP_AND to require them. It scores every match;
/// rerank() scores only the best. As with any source, keep it alive while its query runs, or release() it.
class RegionPostingSource final : public Xapian::ValuePostingSource {
  public:
    /// Throws RequestError without an example, or for a weight that is negative.
    explicit RegionPostingSource(std::vector<Descriptor> examples, double max_weight = 1,
                                 const DistanceWeights& weights = {},
                                 Xapian::valueno slot = Schema().pointers_slot);

    double get_weight() const override;
    void init(const Xapian::Database& database) override;
    RegionPostingSource* clone() const override;
    std::string name() const override;
    std::string serialise() const override;
    RegionPostingSource* unserialise(const std::string& bytes) const override;
    std::string get_description() const override;

  private:
    std::vector<Descriptor> examples_;
    double max_weight_;
    DistanceWeights weights_;
};

}  // namespace fovea
