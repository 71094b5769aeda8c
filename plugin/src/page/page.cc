#include "page/page.h"

#include <algorithm>

#include "page/counts.h"
#include "page/hit_details.h"
#include "page/shortfalls.h"
#include "storage/checksums.h"

namespace fovea {
namespace {

std::vector<Candidate> best_of_articles(Search& search, Cascade& cascade, size_t wanted) {
    for (size_t count = std::max<size_t>({wanted, search.request.depth, 1});; count *= 4) {
        std::vector<Candidate> candidates = cascade.top(count);
        const std::vector<std::string_view> articles =
            read_values(search, search.index.schema.article_slot, candidates);
        std::vector<Candidate> best;
        std::unordered_map<std::string_view, size_t> places;
        for (size_t i = 0; i < candidates.size(); ++i) {
            const auto [place, is_new] = places.try_emplace(articles[i], best.size());
            if (is_new) {
                best.push_back(std::move(candidates[i]));
            } else {
                best[place->second].same_article.push_back(std::move(candidates[i].id));
            }
        }
        if (best.size() >= wanted || candidates.size() < count) return best;
    }
}

void check_ids(Search& search, const std::vector<Candidate>& candidates) {
    const std::vector<std::string_view> checksums =
        read_values(search, index_format::checksums_slot, candidates);
    for (size_t i = 0; i < candidates.size(); ++i) index_format::check_id(candidates[i].id, checksums[i]);
}

// A figure of no article has a space and its id there.
void name_articles(Search& search, const std::vector<Candidate>& page, SearchResult& result) {
    const std::vector<std::string_view> articles =
        read_values(search, search.index.schema.article_slot, page);
    for (size_t i = 0; i < page.size(); ++i) {
        if (!articles[i].starts_with(' ')) result.hits[i].figure.article = articles[i];
    }
}

}  // namespace

SearchResult make_page(Search& search, Cascade& cascade) {
    const SearchRequest& request = search.request;
    const size_t wanted =
        std::min<size_t>(size_t{request.offset} + request.limit, search.database.get_doccount());
    std::vector<Candidate> page =
        request.group_by_article ? best_of_articles(search, cascade, wanted) : cascade.top(wanted);
    page.resize(std::min(wanted, page.size()));
    page.erase(page.begin(), page.begin() + std::min<size_t>(request.offset, page.size()));
    // Loading a record checks its id too.
    if (!request.details) check_ids(search, page);

    SearchResult result;
    count_matches(search, cascade.nomination(), result);
    result.by_meaning = cascade.nomination().by_meaning;
    const Snapshot& index = search.index;
    for (auto& [document, id, same_article] : page) {
        Hit& hit = result.hits.emplace_back(Hit{std::move(id), document.score, document.parts,
                                                document.region, document.panel, std::move(same_article)});
        hit.region_is_pointed = document.region_is_pointed;
        hit.source = document.source;
        hit.by_meaning = document.by_meaning;
        if (request.details)
            add_details(
                hit, index.load(document.docid, hit.id, index_format::Load::without_segments_and_thumbnail),
                search.text, index.vocabularies, index.schema);
    }
    if (request.details)
        add_shortfalls(search, page, result);
    else if (request.group_by_article)
        name_articles(search, page, result);
    result.notes = std::move(search.text.notes);
    for (const auto& [name, term] : cascade.shared()) {
        if (request.details && !search.text.marked_terms.contains(term)) result.described_as.push_back(name);
    }
    result.understood = std::move(search.text.understood);
    result.suggestion = std::move(search.text.suggestion);
    return result;
}

}  // namespace fovea
