// What fovea/cascade.h offers to a program that runs its own Xapian::Enquire.
#include "fovea/signal_source.h"
#include "rank/fusion.h"
#include "rank/gather_evidence.h"

namespace fovea {
namespace {

// Weighs every figure, also one that lacks the signal's value. A fixed weight AND_NOT a plain source would do
// the same, but under Xapian 2 several of those give wrong sums.
class EveryFigureSource final : public SignalPostingSource {
  public:
    EveryFigureSource(const std::shared_ptr<const Signal>& signal, double max_weight, Xapian::valueno id_slot)
        : SignalPostingSource(signal, max_weight, id_slot) {}

    double get_weight() const override {
        if (!values_) values_ = get_database().valuestream_begin(signal_->slot());
        Xapian::ValueIterator& value = *values_;
        const Xapian::ValueIterator end;
        if (value != end && value.get_docid() < get_docid()) value.skip_to(get_docid());
        return weight_of(value != end && value.get_docid() == get_docid() ? *value : "");
    }

    // Each match starts from a clone, so values_ never has to go back.
    EveryFigureSource* clone() const override {
        return new EveryFigureSource(signal_, max_weight_, get_slot());
    }
    std::string name() const override { return {}; }

  private:
    mutable std::optional<Xapian::ValueIterator> values_;
};

Xapian::Query with_signals(const Xapian::Query& text, std::span<const WeightedSignal> signals, double scale,
                           const Schema& schema) {
    using Xapian::Query;
    std::vector<Query> bonuses;
    bonuses.reserve(signals.size());
    for (const auto& [name, weight, signal] : signals)
        bonuses.emplace_back((new EveryFigureSource(signal, scale * weight, schema.id_slot))->release());
    return {Query::OP_AND_MAYBE, text, Query(Query::OP_OR, bonuses.begin(), bonuses.end())};
}

}  // namespace

std::vector<RankedDocument> rerank(const Xapian::Database& database, const Xapian::MSet& hits,
                                   const ImageQuery& query, const Schema& schema) {
    std::vector<RankedDocument> documents = by_text(hits);
    ValueReader values({&database, 1}, nullptr);
    rank_by_image(documents, query, values, schema);
    return documents;
}

std::vector<WeightedSignal> fused_signals(const Xapian::Database& database, const Xapian::MSet& hits,
                                          ImageQuery query, const Schema& schema) {
    query.ranking = Ranking::fused;
    std::vector<RankedDocument> documents = by_text(hits);
    ValueReader values({&database, 1}, nullptr);
    return rank_by_image(documents, query, values, schema);
}

Xapian::Query fused_query(const Xapian::Query& text, const Xapian::Database& database,
                          const Xapian::MSet& hits, const ImageQuery& query, const Schema& schema) {
    // `fused` divides text weights by the best. Multiplying the signals by it gives the same order.
    return with_signals(text, fused_signals(database, hits, query, schema),
                        hits.get_max_attained() > 0 ? hits.get_max_attained() : 1, schema);
}

Xapian::Query fused_query(const TextQuery& text, const Xapian::Database& database, const Xapian::MSet& hits,
                          const ImageQuery& query, const Schema& schema, const TextWeights& weights) {
    if (!text.is_ranked || hits.empty()) return fused_query(text.query, database, hits, query, schema);
    const Xapian::Query scores(
        (new SignalPostingSource(profile_signal(text, database, hits, weights, schema), 1))->release());
    return with_signals({Xapian::Query::OP_AND_MAYBE, 0.0 * text.query, scores},
                        fused_signals(database, hits, query, schema), 1, schema);
}

}  // namespace fovea
