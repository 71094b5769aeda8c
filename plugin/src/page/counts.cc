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

}  // namespace

void count_matches(Search& search, const Nomination& nomination, SearchResult& result) {
    const SearchRequest& request = search.request;
    const bool has_all = nomination.documents.size() == nomination.total &&
                         (nomination.total_is_exact || search.is_by_image_alone());
    const bool counts_articles = request.group_by_article && !has_all;
    result.total = request.group_by_article && has_all ? distinct_articles(search, nomination.documents)
                                                       : nomination.total;
    result.total_is_exact = nomination.total_is_exact;
    if (!request.facets && !counts_articles && (result.total_is_exact || !request.exact_total)) return;

    unsigned figures = 0;
    std::unordered_set<std::string> articles;
    FacetCounter facets;
    // Shard by shard, because Xapian 1.4 shows a spy some of a remote shard's hits twice once shards are
    // combined.
    for (const Xapian::Database& shard : search.index.shards.each) {
        Xapian::ValueCountMatchSpy facet_spy(search.index.schema.facets_slot);
        Xapian::ValueCountMatchSpy article_spy(search.index.schema.article_slot);
        Xapian::Enquire enquire = boolean_enquire(shard, nomination.population);
        if (request.facets) enquire.add_matchspy(&facet_spy);
        if (counts_articles) enquire.add_matchspy(&article_spy);
        figures += enquire.get_mset(0, 1, shard.get_doccount()).get_matches_estimated();
        facets.add(facet_spy);
        articles.insert(article_spy.values_begin(), article_spy.values_end());
    }
    if (request.facets) result.facets = facets.counts();
    if (has_all) return;
    result.total = counts_articles ? articles.size() : figures;
    result.total_is_exact = true;
}

}  // namespace fovea
