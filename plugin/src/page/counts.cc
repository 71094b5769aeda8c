#include "page/counts.h"

#include <algorithm>
#include <unordered_set>

#include "query/facets.h"
#include "retrieve/matches.h"

namespace fovea {
namespace {

unsigned distinct_articles(Search& search, const std::vector<RankedDocument>& documents) {
    std::vector<Xapian::docid> docids(documents.size());
    for (size_t i = 0; i < docids.size(); ++i) docids[i] = documents[i].docid;
    std::vector<std::string_view> articles = search.values.read(search.index.schema.article_slot, docids);
    std::ranges::sort(articles);
    return std::unique(articles.begin(), articles.end()) - articles.begin();
}

struct Counted {
    unsigned hits = 0;  ///< Figures, or articles.
    FacetCounter facets;
};

Counted count_exactly(const Search& search, const Xapian::Query& query, bool of_articles, bool with_facets) {
    Counted counted;
    std::unordered_set<std::string> articles;
    // Shard by shard, because Xapian 1.4 shows a spy some of a remote shard's hits twice once shards are
    // combined.
    for (const Xapian::Database& shard : search.index.shards.each) {
        Xapian::ValueCountMatchSpy facet_spy(search.index.schema.facets_slot);
        Xapian::ValueCountMatchSpy article_spy(search.index.schema.article_slot);
        Xapian::Enquire enquire = boolean_enquire(shard, query);
        if (with_facets) enquire.add_matchspy(&facet_spy);
        if (of_articles) enquire.add_matchspy(&article_spy);
        counted.hits += enquire.get_mset(0, 1, shard.get_doccount()).get_matches_estimated();
        counted.facets.add(facet_spy);
        articles.insert(article_spy.values_begin(), article_spy.values_end());
    }
    if (of_articles) counted.hits = articles.size();
    return counted;
}

void count_total(Search& search, const Nomination& nomination, SearchResult& result) {
    const SearchRequest& request = search.request;
    const bool has_all = nomination.documents.size() == nomination.total &&
                         (nomination.total_is_exact || search.is_by_image_alone());
    const bool counts_articles = request.group_by_article && !has_all;
    result.total = request.group_by_article && has_all ? distinct_articles(search, nomination.documents)
                                                       : nomination.total;
    result.total_is_exact = nomination.total_is_exact;
    if (!request.facets && !counts_articles && (result.total_is_exact || !request.exact_total)) return;

    Counted counted = count_exactly(search, nomination.population, counts_articles, request.facets);
    if (request.facets) result.facets = counted.facets.counts();
    if (has_all) return;
    result.total = counted.hits;
    result.total_is_exact = true;
}

unsigned count_full_matches(const Search& search, const Nomination& nomination, const SearchResult& result) {
    const TextQuery& text = search.text;
    const Xapian::Query full =
        text.everything_asked.empty()
            ? text.query
            : Xapian::Query(Xapian::Query::OP_FILTER, text.query, text.everything_asked);
    const bool of_articles = search.request.group_by_article;
    if (!of_articles && nomination.full_matches && nomination.total_is_exact == result.total_is_exact)
        return *nomination.full_matches;
    if (result.total_is_exact) return count_exactly(search, full, of_articles, false).hits;
    return count_roughly(search.database, full).get_matches_estimated();
}

}  // namespace

void count_matches(Search& search, const Nomination& nomination, SearchResult& result) {
    count_total(search, nomination, result);
    if (search.text.is_ranked && search.request.details)
        result.full_matches = std::min(result.total, count_full_matches(search, nomination, result));
}

}  // namespace fovea
