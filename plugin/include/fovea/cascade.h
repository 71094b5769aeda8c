#pragma once

#include "fovea/schema.h"
#include "fovea/search_request.h"
#include "fovea/search_result.h"
#include "fovea/signal.h"

namespace fovea {

struct TextQuery;

struct RankedDocument {
    Xapian::docid docid = 0;
    unsigned text_rank = 0;  ///< Its place before re-ranking, from 0.
    double score = 0;        ///< From 0 to 1.
    ScoreParts parts;
    std::optional<Box> region, panel;  ///< What matched.
    bool region_is_pointed = false;
    std::optional<SourceMatch> source;  ///< Only a Searcher looks for sources.
    bool by_meaning = false;            ///< As in Hit.
};

/// The second pass of the cascade: re-orders the hits of any text search on `database` by their likeness to
/// example images. Unlike a posting source, it scores only these hits. Ties keep their order.
std::vector<RankedDocument> rerank(const Xapian::Database& database, const Xapian::MSet& hits,
                                   const ImageQuery& query, const Schema& schema = {});

/// The `fused` ranking as one query, for your own Xapian::Enquire: `text`, and for each signal a posting
/// source that adds to its weight. `hits` are the leading hits of `text` under the same weighting scheme,
/// which set the scale and the consensus; a hundred are enough. It scores every match of `text`, on local
/// shards only.
Xapian::Query fused_query(const Xapian::Query& text, const Xapian::Database& database,
                          const Xapian::MSet& hits, const ImageQuery& query, const Schema& schema = {});
/// The same for a query from parse_query, whose text is then scored as a Searcher's second pass does.
Xapian::Query fused_query(const TextQuery& text, const Xapian::Database& database, const Xapian::MSet& hits,
                          const ImageQuery& query, const Schema& schema = {},
                          const TextWeights& weights = {});

/// The signals that fused_query uses, for a SignalPostingSource or a SignalMatchDecider of your own. Their
/// weights stand beside 1 for the best text hit. Empty without hits or examples.
std::vector<WeightedSignal> fused_signals(const Xapian::Database& database, const Xapian::MSet& hits,
                                          ImageQuery query, const Schema& schema = {});

}  // namespace fovea
