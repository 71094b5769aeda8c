// What fovea/cascade.h offers to a program that runs its own Xapian::Enquire.
#include "fovea/signal_source.h"
#include "rank/fusion.h"
#include "rank/gather_evidence.h"

namespace fovea {
namespace {

Xapian::Query with_signals(const Xapian::Query& text, std::span<const WeightedSignal> signals, double scale) {
    using Xapian::Query;
    std::vector<Query> bonuses;
    for (const auto& [name, weight, signal] : signals) {
        const Query source((new SignalPostingSource(signal, scale * weight))->release());
        const Query otherwise(
            (new Xapian::FixedWeightPostingSource(scale * weight * signal->default_part()))->release());
        bonuses.push_back(source);
        bonuses.emplace_back(Query::OP_AND_NOT, otherwise, source);
    }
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
                        hits.get_max_attained() > 0 ? hits.get_max_attained() : 1);
}

Xapian::Query fused_query(const TextQuery& text, const Xapian::Database& database, const Xapian::MSet& hits,
                          const ImageQuery& query, const Schema& schema, const TextWeights& weights) {
    if (!text.is_ranked || hits.empty()) return fused_query(text.query, database, hits, query, schema);
    const Xapian::Query scores(
        (new SignalPostingSource(profile_signal(text, database, hits, weights, schema), 1))->release());
    return with_signals({Xapian::Query::OP_AND_MAYBE, 0.0 * text.query, scores},
                        fused_signals(database, hits, query, schema), 1);
}

}  // namespace fovea
