#include "fovea/vector_signal.h"

#include "fovea/vector_table.h"

namespace fovea {
namespace {

constexpr float counterexample_weight = 0.5F;
// The best of a dozen unrelated regions seldom comes this close.
constexpr float least_related_cosine = 0.4F;

// The index is that of the closest row. Examples of another model do not count.
NearestVector likeness(const VectorSignal::Examples& examples, const VectorRows& rows) {
    NearestVector best;
    float sum = 0;
    int compared = 0;
    for (const std::vector<Vector>& example : examples) {
        NearestVector closest;
        for (const Vector& vector : example) {
            const NearestVector nearest = rows.nearest(vector);
            if (closest.index < 0 || nearest.cosine > closest.cosine) closest = nearest;
        }
        if (closest.index < 0) continue;
        if (best.index < 0 || closest.cosine > best.cosine) best = closest;
        sum += closest.cosine;
        ++compared;
    }
    return {best.index, compared == 0 ? 0 : (best.cosine + sum / static_cast<float>(compared)) / 2};
}

VectorSignal::Examples read_examples(ByteReader& in) {
    VectorSignal::Examples examples(in.count());
    for (std::vector<Vector>& example : examples) example = read_vectors(in);
    return examples;
}

}  // namespace

std::optional<SignalMatch> VectorSignal::match(std::string_view value) const {
    const VectorTable table(value);
    auto [row, cosine] = likeness(wanted_, table.rows);
    const bool is_related = row >= 0 && cosine >= least_related_cosine;
    const NearestVector rejected = likeness(unwanted_, table.rows);
    if (row < 0 && rejected.index < 0) return {};
    if (rejected.index >= 0)
        cosine = (cosine - counterexample_weight * rejected.cosine) / (1 + counterexample_weight);
    SignalMatch match{(cosine + 1) / 2};
    if (reports_ == Reports::region && is_related) {
        match.region = table.box(row);
        match.region_is_pointed = table.has_pointed_row();
    }
    if (reports_ == Reports::panel && row > 0) match.panel = table.box(row);
    return match;
}

std::string VectorSignal::serialise() const {
    ByteWriter out;
    out.fixed<std::uint32_t>(slot_);
    out.fixed(static_cast<std::uint8_t>(reports_));
    for (const Examples* examples : {&wanted_, &unwanted_}) {
        out.varint(examples->size());
        for (const std::vector<Vector>& example : *examples) write_vectors(out, example);
    }
    return std::move(out.bytes);
}

std::shared_ptr<const Signal> VectorSignal::unserialise(std::string_view bytes) const {
    ByteReader in(bytes);
    const auto slot = in.fixed<std::uint32_t>();
    const auto reports = static_cast<Reports>(in.fixed<std::uint8_t>());
    Examples wanted = read_examples(in);
    Examples unwanted = read_examples(in);
    in.expect_end();
    return std::make_shared<VectorSignal>(slot, std::move(wanted), std::move(unwanted), reports);
}

}  // namespace fovea
