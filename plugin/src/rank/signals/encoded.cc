// The signals of users' encoders and vectors. Each model has its own range of cosines, so a signal's
// part s is stretched over the candidates:
//
//     part = (s - lowest) / (highest - lowest)
//
// A figure with nothing to compare counts as the mean.
#include <numeric>

#include "fovea/vector_signal.h"
#include "fovea/vector_table.h"
#include "rank/signals.h"

namespace fovea {
namespace {

/// part = (1 + (first + best) / 2) / 2, from the cosines to a figure's title with its caption and to its
/// nearest passage. The best alone favours figures with many passages.
class PassageSignal final : public Signal {
  public:
    PassageSignal(Xapian::valueno slot, Vector words) : slot_(slot), words_(std::move(words)) {}

    Xapian::valueno slot() const override { return slot_; }

    std::optional<SignalMatch> match(std::string_view value) const override {
        const VectorRows rows = VectorTable(value).rows;
        const NearestVector best = rows.nearest(words_);
        if (best.index < 0) return {};
        if (best.index == 0) return SignalMatch{(1 + best.cosine) / 2};
        const Vector first = rows.at(0);
        const int product =
            std::inner_product(first.values.begin(), first.values.end(), words_.values.begin(), 0);
        return SignalMatch{(2 + best.cosine + static_cast<float>(product) / (first.scale * words_.scale)) /
                           4};
    }

    std::string name() const override { return "fovea::PassageSignal"; }
    std::string serialise() const override {
        ByteWriter out;
        out.fixed<std::uint32_t>(slot_);
        write_vector(out, words_);
        return std::move(out.bytes);
    }
    std::shared_ptr<const Signal> unserialise(std::string_view bytes) const override {
        ByteReader in(bytes);
        const auto slot = in.fixed<std::uint32_t>();
        return std::make_shared<PassageSignal>(slot, read_vector(in));
    }

  private:
    Xapian::valueno slot_;
    Vector words_;
};

class StretchedSignal final : public Signal {
  public:
    struct Range {
        float lowest = 0, highest = 1, mean = 0.5F;
    };

    StretchedSignal(std::shared_ptr<const Signal> plain, Range range)
        : plain_(std::move(plain)), range_(range) {}

    Xapian::valueno slot() const override { return plain_->slot(); }
    float default_part() const override { return stretched(range_.mean); }

    std::optional<SignalMatch> match(std::string_view value) const override {
        std::optional<SignalMatch> match = plain_->match(value);
        if (match) match->part = stretched(match->part);
        return match;
    }

    void rescale(std::span<std::optional<float>> parts) override {
        Range range{1, 0};
        double sum = 0, count = 0;
        for (const std::optional<float>& part : parts) {
            if (!part) continue;
            range = {std::min(range.lowest, *part), std::max(range.highest, *part)};
            sum += *part;
            ++count;
        }
        if (range.highest <= range.lowest) return;
        range_ = {range.lowest, range.highest, static_cast<float>(sum / count)};
        for (std::optional<float>& part : parts) {
            if (part) part = stretched(*part);
        }
    }

    std::string name() const override { return "stretched " + plain_->name(); }
    std::string serialise() const override {
        ByteWriter out;
        for (const float number : {range_.lowest, range_.highest, range_.mean}) out.real(number);
        return out.bytes + plain_->serialise();
    }
    std::shared_ptr<const Signal> unserialise(std::string_view bytes) const override {
        ByteReader in(bytes);
        const Range range{in.real(), in.real(), in.real()};
        return std::make_shared<StretchedSignal>(plain_->unserialise(in.rest()), range);
    }

  private:
    float stretched(float part) const {
        return std::clamp((part - range_.lowest) / (range_.highest - range_.lowest), 0.F, 1.F);
    }

    std::shared_ptr<const Signal> plain_;
    Range range_;
};

std::unique_ptr<Signal> stretched_signal(const SignalContext& context, const VectorSignal::Examples& wanted,
                                         const char* set) {
    if (wanted.empty()) return nullptr;
    return std::make_unique<StretchedSignal>(
        std::make_shared<VectorSignal>(context.schema.vector_slot(set), wanted), StretchedSignal::Range());
}

}  // namespace

std::unique_ptr<Signal> meaning_signal(const SignalContext& context) {
    const VectorSignal::Examples& words = context.query.encoded.words;
    if (words.empty()) return nullptr;
    return std::make_unique<StretchedSignal>(
        std::make_shared<PassageSignal>(context.schema.vector_slot(encoded_text_vectors), words[0].at(0)),
        StretchedSignal::Range());
}

std::unique_ptr<Signal> depiction_signal(const SignalContext& context) {
    return stretched_signal(context, context.query.encoded.depicted, encoded_image_vectors);
}

std::unique_ptr<Signal> resemblance_signal(const SignalContext& context) {
    return stretched_signal(context, context.query.encoded.pictures, encoded_image_vectors);
}

std::unique_ptr<Signal> embedding_signal(const SignalContext& context) {
    return stretched_signal(context, context.query.encoded.own, own_vectors);
}

}  // namespace fovea
