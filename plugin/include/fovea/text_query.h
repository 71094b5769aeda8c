#pragma once

#include <memory>
#include <unordered_set>

#include "fovea/schema.h"
#include "fovea/search_request.h"
#include "fovea/search_result.h"
#include "fovea/vocabulary.h"

namespace fovea {

struct QueryPlan;

struct TextQuery {
    /// Empty where nothing can match; Xapian::Query::MatchAll where nothing was asked.
    Xapian::Query query;
    bool is_ranked = false;  ///< False if it only filters.
    std::vector<Reading> understood;
    std::string suggestion;
    std::unordered_set<std::string> marked_terms;  ///< The terms that a snippet highlights.
    std::unordered_set<std::string> panel_types;   ///< Those that it names.
    bool is_filtered = false;                      ///< Something was asked, be it only a filter.
    std::vector<std::string>
        hidden_terms;  ///< Those of retracted and rejected figures, which `query` excludes.
    /// Filter `query` by it for the figures that have everything asked for. Empty if all its matches do.
    Xapian::Query everything_asked;
    bool suggestion_is_sure = false;        ///< It mends only slips of typing.
    std::vector<std::string> notes;         ///< As in SearchResult.
    std::shared_ptr<const QueryPlan> plan;  ///< What a Searcher needs to score the leading hits again.
};

/// Turns a request's text, required words and filters into one query, for a database built with add_figure.
/// Weigh it with text_weighting(). Throws RequestError, and Error if the lexicon is of another
/// token_model_id().
TextQuery parse_query(const SearchRequest& request, const Xapian::Database& database,
                      const Vocabularies& vocabularies, const Schema& schema = {});

/// Matches the figures that meet all that the request demands, whichever of its bare words they lack.
Xapian::Query parse_conditions(const SearchRequest& request, const Xapian::Database& database,
                               const Vocabularies& vocabularies, const Schema& schema = {});

/// BM25, with the parameters that suit Schema's field weights.
Xapian::BM25Weight text_weighting(const TextWeights& weights = {});

}  // namespace fovea
