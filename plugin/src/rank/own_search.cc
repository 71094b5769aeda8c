// What fovea/cascade.h offers to a program that runs its own Xapian::Enquire.
#include "fovea/signal_source.h"
#include "rank/fusion.h"

namespace fovea {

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
    using Xapian::Query;
    // `fused` divides text weights by the best. Multiplying the signals by it gives the same order.
    const double best = hits.get_max_attained() > 0 ? hits.get_max_attained() : 1;
    std::vector<Query> bonuses;
    for (const auto& [name, weight, signal] : fused_signals(database, hits, query, schema)) {
        const Query source((new SignalPostingSource(signal, best * weight))->release());
        const Query otherwise(
            (new Xapian::FixedWeightPostingSource(best * weight * signal->default_part()))->release());
        bonuses.push_back(source);
        bonuses.emplace_back(Query::OP_AND_NOT, otherwise, source);
    }
    return {Query::OP_AND_MAYBE, text, Query(Query::OP_OR, bonuses.begin(), bonuses.end())};
}

}  // namespace fovea
