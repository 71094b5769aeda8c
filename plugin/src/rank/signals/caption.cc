// Caption feedback: the captions of the ten leading hits say what the examples show. With q the mean of their
// vectors, weighted by 0.8^rank, m the mean over all the leading hits, and c the figure's own,
//
//     part = (1 + trust * cosine(q - m, c - m)) / 2
//
// Taking m away leaves out what every caption of that kind says. `trust` is lower beside a text, which
// already says most of it.
#include <cmath>

#include "fovea/figure_vectors.h"
#include "fovea/vector_table.h"
#include "rank/signals.h"

namespace fovea {
namespace {

class CaptionSignal final : public Signal {
  public:
    struct Feedback {
        Vector direction, usual;  // Of q - m, and of m.
        float usual_length = 0;
        float usual_along = 0;  // m . direction
    };

    CaptionSignal(Xapian::valueno slot, float trust, Feedback feedback)
        : slot_(slot), trust_(trust), feedback_(std::move(feedback)) {}

    Xapian::valueno slot() const override { return slot_; }
    size_t leaders_wanted() const override { return 1000; }

    void follow(std::span<const std::string_view> leaders) override {
        constexpr int describing = 10;
        constexpr float decay = 0.8F;
        constexpr float prior = 20;  // Among few hits, m shrinks, or it would be q itself.
        std::vector<float> described, usual;
        ModelId model = 0;
        float count = 0, shares = 0;
        for (const std::string_view leader : leaders) {
            const VectorRows rows = VectorTable(leader).rows;
            if (rows.size() == 0) continue;
            const Vector caption = rows.at(0);
            model = caption.model;
            described.resize(caption.values.size());
            usual.resize(caption.values.size());
            const float share = count < describing ? std::pow(decay, count) : 0, unit = 1 / caption.scale;
            for (size_t i = 0; i < usual.size(); ++i) {
                usual[i] += unit * caption.values[i];
                described[i] += share * unit * caption.values[i];
            }
            shares += share;
            ++count;
        }
        float squares = 0;
        for (size_t i = 0; i < usual.size(); ++i) {
            usual[i] /= count + prior;
            described[i] = described[i] / shares - usual[i];
            squares += usual[i] * usual[i];
        }
        feedback_ = {quantise(model, described), quantise(model, usual), std::sqrt(squares)};
        for (size_t i = 0; i < usual.size(); ++i)
            feedback_.usual_along += usual[i] * feedback_.direction.values[i] / feedback_.direction.scale;
    }

    std::optional<SignalMatch> match(std::string_view value) const override {
        const auto& [direction, usual, length, usual_along] = feedback_;
        const VectorRows rows = VectorTable(value).rows;
        const NearestVector along = rows.nearest(direction);
        if (along.index < 0) return {};
        const float squares = 1 - 2 * length * rows.nearest(usual).cosine + length * length;
        const float cosine = (along.cosine - usual_along) / std::sqrt(std::max(squares, 1e-4F));
        return SignalMatch{(1 + trust_ * std::clamp(cosine, -1.F, 1.F)) / 2};
    }

    std::string name() const override { return "fovea::CaptionSignal"; }
    std::string serialise() const override {
        ByteWriter out;
        out.fixed<std::uint32_t>(slot_);
        out.real(trust_);
        write_vector(out, feedback_.direction);
        write_vector(out, feedback_.usual);
        out.real(feedback_.usual_length);
        out.real(feedback_.usual_along);
        return std::move(out.bytes);
    }
    std::shared_ptr<const Signal> unserialise(std::string_view bytes) const override {
        ByteReader in(bytes);
        return std::make_shared<CaptionSignal>(CaptionSignal{
            in.fixed<std::uint32_t>(), in.real(), {read_vector(in), read_vector(in), in.real(), in.real()}});
    }

  private:
    Xapian::valueno slot_;
    float trust_;
    Feedback feedback_;
};

}  // namespace

std::unique_ptr<Signal> caption_signal(const SignalContext& context) {
    const ImageQuery& query = context.query;
    if (query.examples.empty() || !query.descriptor.empty() || query.weights.caption <= 0) return nullptr;
    return std::make_unique<CaptionSignal>(context.schema.vector_slot(caption_vectors),
                                           context.has_text ? 0.25F : 1, CaptionSignal::Feedback());
}

}  // namespace fovea
