#pragma once

#include "fovea/signal.h"

namespace fovea {

/// Matches the figures that have a value in the signal's slot, and weighs each by max_weight times its part.
///
/// It scores every match of the query that it is combined with; rerank() scores only the best. As with any
/// source, keep it alive while its query runs, or release() it.
class SignalPostingSource : public Xapian::ValuePostingSource {
  public:
    /// Throws RequestError for a weight that is negative or not finite.
    explicit SignalPostingSource(const std::shared_ptr<const Signal>& signal, double max_weight = 1);

    double get_weight() const override;
#if XAPIAN_AT_LEAST(1, 5, 0)
    void reset(const Xapian::Database& database, Xapian::doccount shard) override;
#else
    void init(const Xapian::Database& database) override;
#endif
    SignalPostingSource* clone() const override;
    /// The signal's, so a Xapian::Registry needs one source for each kind of signal.
    std::string name() const override;
    std::string serialise() const override;
    SignalPostingSource* unserialise(const std::string& bytes) const override;
    std::string get_description() const override;

  protected:
    /// Matches the documents that have a value in `matched`.
    SignalPostingSource(const std::shared_ptr<const Signal>& signal, double max_weight,
                        Xapian::valueno matched);
    double weight_of(std::string sealed_value) const;

    std::shared_ptr<const Signal> signal_;
    double max_weight_;
};

/// Keeps the figures for which a signal has something to compare, and gives a part of at least `least_part`.
/// Pass it to Xapian::Enquire::get_mset. Xapian cannot send a decider to a remote shard.
class SignalMatchDecider : public Xapian::MatchDecider {
  public:
    explicit SignalMatchDecider(std::shared_ptr<const Signal> signal, float least_part = 0)
        : signal_(std::move(signal)), least_part_(least_part) {}

    bool operator()(const Xapian::Document& document) const override;

  private:
    std::shared_ptr<const Signal> signal_;
    float least_part_;
};

}  // namespace fovea
