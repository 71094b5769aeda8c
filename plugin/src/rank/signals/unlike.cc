// Sinks the figures that look like a counterexample. With u their distance (1 - cosine) to the nearest one,
// and e that to the nearest example,
//
//     d = u * max(1, u / e)^2        part = 1 - 2^-(d / r)^2
//
// where r is the d of the tenth nearest candidate. The factor on u spares what is closer to an example, and r
// adapts the reach to how crowded that kind of picture is.
#include <cmath>

#include "fovea/figure_vectors.h"
#include "fovea/vector_table.h"
#include "rank/signals.h"

namespace fovea {
namespace {

class UnlikeSignal final : public Signal {
  public:
    UnlikeSignal(Xapian::valueno slot, std::vector<Vector> wanted, std::vector<Vector> unwanted,
                 std::optional<float> reach = {})
        : slot_(slot), wanted_(std::move(wanted)), unwanted_(std::move(unwanted)), reach_(reach) {}

    Xapian::valueno slot() const override { return slot_; }
    float default_part() const override { return 1; }

    // Until rescale() has found r, the part is d itself.
    std::optional<SignalMatch> match(std::string_view value) const override {
        const VectorRows rows = VectorTable(value).rows;
        if (rows.size() == 0) return {};
        const float u = distance(unwanted_, rows), spared = std::max(1.F, u / distance(wanted_, rows));
        const float d = u * spared * spared;
        return SignalMatch{reach_ ? part_at(d, *reach_) : d};
    }

    void rescale(std::span<std::optional<float>> parts) override {
        constexpr size_t nearest = 10;
        constexpr float shortest = 0.02F, longest = 0.3F;
        std::vector<float> distances(nearest, longest);
        for (const std::optional<float>& d : parts) distances.push_back(d.value_or(longest));
        std::ranges::nth_element(distances, distances.begin() + nearest - 1);
        const float reach = reach_.emplace(std::max(shortest, distances[nearest - 1]));
        for (std::optional<float>& part : parts) {
            if (part) part = part_at(*part, reach);
        }
    }

    std::string name() const override { return "fovea::UnlikeSignal"; }
    std::string serialise() const override {
        ByteWriter out;
        out.fixed<std::uint32_t>(slot_);
        write_vectors(out, wanted_);
        write_vectors(out, unwanted_);
        out.real(reach_.value_or(1));
        return std::move(out.bytes);
    }
    std::shared_ptr<const Signal> unserialise(std::string_view bytes) const override {
        ByteReader in(bytes);
        return std::make_shared<UnlikeSignal>(
            UnlikeSignal{in.fixed<std::uint32_t>(), read_vectors(in), read_vectors(in), in.real()});
    }

  private:
    static float part_at(float d, float reach) { return 1 - std::exp2(-d * d / (reach * reach)); }

    static float distance(const std::vector<Vector>& signatures, const VectorRows& rows) {
        float cosine = -1;
        for (const Vector& signature : signatures) cosine = std::max(cosine, rows.nearest(signature).cosine);
        return std::max(1e-3F, 1 - cosine);
    }

    Xapian::valueno slot_;
    std::vector<Vector> wanted_, unwanted_;
    std::optional<float> reach_;
};

}  // namespace

std::unique_ptr<Signal> unlike_signal(const SignalContext& context) {
    if (context.query.counterexamples.empty()) return nullptr;
    std::vector<Vector> wanted, unwanted;
    for (const Example& example : context.query.examples) wanted.push_back(example.whole.signature);
    for (const Example& example : context.query.counterexamples) unwanted.push_back(example.whole.signature);
    return std::make_unique<UnlikeSignal>(context.schema.vector_slot(picture_vectors), wanted, unwanted);
}

}  // namespace fovea
