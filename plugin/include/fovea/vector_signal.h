#pragma once

#include <vector>

#include "fovea/signal.h"
#include "fovea/vectors.h"

namespace fovea {

/// Compares examples with one stored set of vectors. An example may have several vectors, and s[i] is the
/// largest cosine between one of example i's and one of the figure's. Then
///
///     likeness = (mean(s) + max(s)) / 2
///
/// where the mean rewards matching all examples, and the max any one. With counterexamples, whose likeness is
/// u, it becomes (likeness - u / 2) / 1.5. The part is (likeness + 1) / 2.
class VectorSignal : public Signal {
  public:
    using Examples = std::vector<std::vector<Vector>>;
    /// What the box of the closest vector is reported as. The first vector of a set of panels is the whole
    /// figure's, and is not reported.
    enum class Reports : std::uint8_t { nothing, region, panel };

    /// `slot` is from Schema::vector_slot().
    VectorSignal(Xapian::valueno slot, Examples wanted, Examples unwanted = {},
                 Reports reports = Reports::nothing)
        : wanted_(std::move(wanted)), unwanted_(std::move(unwanted)), slot_(slot), reports_(reports) {}

    Xapian::valueno slot() const override { return slot_; }
    std::optional<SignalMatch> match(std::string_view value) const override;
    std::string name() const override { return "fovea::VectorSignal"; }
    std::string serialise() const override;
    std::shared_ptr<const Signal> unserialise(std::string_view bytes) const override;

  protected:
    Examples wanted_, unwanted_;

  private:
    Xapian::valueno slot_;
    Reports reports_;
};

}  // namespace fovea
