#include "query/query_plan.h"

#include <algorithm>
#include <set>

namespace fovea {

using Xapian::Query;

Query QueryPlan::everything_asked() const {
    std::vector<Query> queries;
    for (const Need& need : needs) {
        if (need.is_optional) queries.push_back(need.condition.query());
    }
    return {Query::OP_AND, queries.begin(), queries.end()};
}

void merge_repeats(std::vector<ScoredTerms>& scored, const TextWeights& weights) {
    std::map<Terms, size_t> places;
    std::vector<ScoredTerms> merged;
    for (ScoredTerms& entry : scored) {
        const auto [place, is_new] = places.try_emplace(entry.terms, merged.size());
        if (is_new)
            merged.push_back(std::move(entry));
        else if (entry.weight_under(weights) > merged[place->second].weight_under(weights))
            merged[place->second] = std::move(entry);
    }
    scored = std::move(merged);
}

// A term that both admits and weighs is read once.
Query ranking_query(const Condition& admission, const std::vector<ScoredTerms>& scored,
                    const TextWeights& weights) {
    std::vector<Query> matches;
    std::vector<Query> bonuses;
    std::set<std::string> admitting;
    for (const Condition& way :
         admission.kind == Condition::any ? std::span(admission.children) : std::span(&admission, 1)) {
        if (way.kind == Condition::one_term)
            admitting.insert(way.term);
        else
            matches.push_back(way.query());
    }
    std::set<std::string> unweighed = admitting;
    for (const ScoredTerms& entry : scored) {
        const Terms& terms = entry.terms;
        const bool admits =
            std::ranges::all_of(terms, [&](const std::string& term) { return admitting.contains(term); });
        (admits ? matches : bonuses)
            .push_back(
                entry.weight_under(weights) *
                (terms.size() == 1 ? Query(terms[0]) : Query(Query::OP_SYNONYM, terms.begin(), terms.end())));
        for (size_t i = 0; admits && i < terms.size(); ++i) unweighed.erase(terms[i]);
    }
    for (const std::string& term : unweighed) matches.push_back(0.0 * Query(term));
    return {Query::OP_AND_MAYBE, Query(Query::OP_OR, matches.begin(), matches.end()),
            Query(Query::OP_OR, bonuses.begin(), bonuses.end())};
}

}  // namespace fovea
