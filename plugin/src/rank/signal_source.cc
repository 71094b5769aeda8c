#include "fovea/signal_source.h"

#include <fmt/format.h>

#include <cmath>

#include "fovea/bytes.h"

namespace fovea {

SignalPostingSource::SignalPostingSource(const std::shared_ptr<const Signal>& signal, double max_weight)
    : SignalPostingSource(signal, max_weight, signal->slot()) {}

SignalPostingSource::SignalPostingSource(const std::shared_ptr<const Signal>& signal, double max_weight,
                                         Xapian::valueno matched)
    : Xapian::ValuePostingSource(matched), signal_(signal), max_weight_(max_weight) {
    if (!std::isfinite(max_weight) || max_weight < 0)
        throw RequestError(fmt::format("the weight {} is not 0 or more", max_weight));
}

double SignalPostingSource::get_weight() const {
    return weight_of(get_value());
}

double SignalPostingSource::weight_of(std::string sealed_value) const {
    const std::optional<SignalMatch> match = signal_->match(unseal(std::move(sealed_value)));
    return max_weight_ * std::clamp(match ? match->part : signal_->default_part(), 0.F, 1.F);
}

// The base class resets the bound on the weight, without which Xapian cannot prune.
#if XAPIAN_AT_LEAST(1, 5, 0)
void SignalPostingSource::reset(const Xapian::Database& database, Xapian::doccount shard) {
    Xapian::ValuePostingSource::reset(database, shard);
    set_maxweight(max_weight_);
}
#else
void SignalPostingSource::init(const Xapian::Database& database) {
    Xapian::ValuePostingSource::init(database);
    set_maxweight(max_weight_);
}
#endif

SignalPostingSource* SignalPostingSource::clone() const {
    return new SignalPostingSource(signal_, max_weight_);
}

std::string SignalPostingSource::name() const {
    return signal_->name();
}

std::string SignalPostingSource::serialise() const {
    ByteWriter out;
    out.fixed(std::bit_cast<std::uint64_t>(max_weight_));
    return out.bytes + signal_->serialise();
}

SignalPostingSource* SignalPostingSource::unserialise(const std::string& bytes) const {
    ByteReader in(bytes);
    const auto max_weight = std::bit_cast<double>(in.fixed<std::uint64_t>());
    return new SignalPostingSource(signal_->unserialise(in.rest()), max_weight);
}

std::string SignalPostingSource::get_description() const {
    return fmt::format("fovea::SignalPostingSource({}, slot {}, weight {})", name(), get_slot(), max_weight_);
}

bool SignalMatchDecider::operator()(const Xapian::Document& document) const {
    const std::optional<SignalMatch> match = signal_->match(unseal(document.get_value(signal_->slot())));
    return match && match->part >= least_part_;
}

}  // namespace fovea
