#include "retrieve/retriever.h"

#include "query/encode_query.h"
#include "query/facets.h"
#include "retrieve/matches.h"

namespace fovea {
namespace {

bool can_scan(const Search& search) {
    const Xapian::doccount most = search.request.most_scanned;
    // LSH terms come from signatures, and say nothing of the other descriptors.
    if (search.request.exhaustive || !search.image.descriptor.empty() ||
        search.database.get_termfreq(has_image_term(search.index.schema)) <= most)
        return true;
    return search.text.is_filtered &&
           boolean_enquire(search.database, pictures_query(search)).get_mset(most, 1).empty();
}

}  // namespace

Search::Search(const Snapshot& index, const SearchRequest& request)
    : index(index),
      database(index.shards.combined),
      request(request),
      text(parse_query(request, database, index.vocabularies, index.schema)),
      image(index.examples_of(request)),
      values(index.shards.each, index.cache.get()) {
    for (const std::string& id : request.unlike) {
        const std::string& term = text.hidden_terms.emplace_back(index_format::id_term(id));
        text.query = Xapian::Query(Xapian::Query::OP_AND_NOT, text.query, Xapian::Query(term));
    }
    encode_query(*this);
}

Nomination nominate_set(const std::vector<Xapian::docid>& documents, const Xapian::Query& population,
                        bool is_complete) {
    Nomination nomination{.population = population,
                          .total = static_cast<unsigned>(documents.size()),
                          .total_is_exact = is_complete};
    nomination.documents.reserve(documents.size());
    for (const Xapian::docid docid : documents)
        nomination.documents.push_back({docid, static_cast<unsigned>(nomination.documents.size())});
    return nomination;
}

Xapian::Query pictures_query(const Search& search) {
    return {Xapian::Query::OP_FILTER, Xapian::Query(has_image_term(search.index.schema)), search.text.query};
}

std::vector<std::unique_ptr<Retriever>> retrievers_for(Search& search) {
    if (search.request.order != Order::relevance && (search.image.reorders() || search.is_by_image_alone()))
        throw RequestError("a search with example images cannot be sorted by date");
    std::vector<std::unique_ptr<Retriever>> retrievers;
    if (search.request.sources_only) {
        retrievers.push_back(source_retriever(search));
        return retrievers;
    }
    const bool is_encoded = !search.image.encoded.empty();
    if (is_encoded && !search.image.reorders()) {
        retrievers.push_back(meaning_retriever(search));
        return retrievers;
    }
    if (!search.is_by_image_alone())
        retrievers.push_back(text_retriever(search));
    else if (search.image.reorders())
        retrievers.push_back(can_scan(search) ? scan_retriever(search) : neighbour_retriever(search));
    if (is_encoded && !search.is_by_image_alone())
        retrievers.push_back(nearest_retriever(search, search.text.query));
    else if (is_encoded && !can_scan(search))
        retrievers.push_back(nearest_retriever(search, pictures_query(search)));
    const ImageQuery& image = search.image;
    if (image.ranking == Ranking::fused && image.descriptor.empty() &&
        std::ranges::any_of(image.examples,
                            [](const Example& example) { return example.picture != nullptr; }))
        retrievers.push_back(source_retriever(search));
    return retrievers;
}

}  // namespace fovea
