// Pseudo-relevance feedback on pictures. The example is the sum of 0.85^rank times the signatures of the ten
// leading hits, which say more about a topic than one or two example images do.
#include "fovea/figure_vectors.h"
#include "fovea/vector_signal.h"
#include "fovea/vector_table.h"
#include "rank/signals.h"

namespace fovea {
namespace {

class ConsensusSignal final : public VectorSignal {
  public:
    explicit ConsensusSignal(Xapian::valueno slot) : VectorSignal(slot, {}) {}

    size_t leaders_wanted() const override { return 10; }

    void follow(std::span<const std::string_view> leaders) override {
        std::vector<float> sum;
        ModelId model = 0;
        float share = 1;
        for (const std::string_view leader : leaders) {
            const VectorRows rows = VectorTable(leader).rows;
            const Vector whole = rows.size() > 0 ? rows.at(0) : Vector();
            if (sum.empty()) {
                sum.resize(whole.values.size());
                model = whole.model;
            }
            for (size_t i = 0; whole.model == model && whole.values.size() == sum.size() && i < sum.size();
                 ++i)
                sum[i] += share * whole.values[i] / whole.scale;
            share *= 0.85F;
        }
        wanted_ = {{quantise(model, sum)}};
    }
};

}  // namespace

std::unique_ptr<Signal> consensus_signal(const SignalContext& context) {
    if (!context.has_text || !context.query.descriptor.empty() || context.query.weights.consensus <= 0)
        return nullptr;
    return std::make_unique<ConsensusSignal>(context.schema.vector_slot(picture_vectors));
}

}  // namespace fovea
