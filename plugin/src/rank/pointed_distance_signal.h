#pragma once

#include "fovea/distance.h"
#include "fovea/signal.h"

namespace fovea {

/// The signal of You et al. 4.2: part = 1 / (1 + d), where d is the least distance between a region that the
/// author points at and an example. Without examples, d is 0 for any figure with a pointer.
class PointedDistanceSignal final : public Signal {
  public:
    /// Throws RequestError for a negative weight.
    PointedDistanceSignal(std::vector<Descriptor> examples, const DistanceWeights& weights,
                          Xapian::valueno slot);

    Xapian::valueno slot() const override { return slot_; }
    std::optional<SignalMatch> match(std::string_view value) const override;
    float default_part() const override { return 0; }
    std::string name() const override { return "fovea::PointedDistanceSignal"; }
    std::string serialise() const override;
    std::shared_ptr<const Signal> unserialise(std::string_view bytes) const override;

  private:
    std::vector<Descriptor> examples_;
    DistanceWeights weights_;
    Xapian::valueno slot_;
};

}  // namespace fovea
