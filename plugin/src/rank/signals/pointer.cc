// 1 for a figure whose author points at something, when the query has a region.
#include "fovea/figure_vectors.h"
#include "fovea/vector_table.h"
#include "rank/signals.h"

namespace fovea {
namespace {

class PointerSignal final : public Signal {
  public:
    explicit PointerSignal(Xapian::valueno slot) : slot_(slot) {}

    Xapian::valueno slot() const override { return slot_; }
    std::optional<SignalMatch> match(std::string_view value) const override {
        return VectorTable(value).has_pointed_row() ? std::optional(SignalMatch{1}) : std::nullopt;
    }
    float default_part() const override { return 0; }

    std::string name() const override { return "fovea::PointerSignal"; }
    std::string serialise() const override {
        ByteWriter out;
        out.varint(slot_);
        return out.bytes;
    }
    std::shared_ptr<const Signal> unserialise(std::string_view bytes) const override {
        return std::make_shared<PointerSignal>(ByteReader(bytes).varint());
    }

  private:
    Xapian::valueno slot_;
};

}  // namespace

std::unique_ptr<Signal> pointer_signal(const SignalContext& context) {
    if (!context.has_region()) return nullptr;
    return std::make_unique<PointerSignal>(context.schema.vector_slot(region_vectors));
}

}  // namespace fovea
