#pragma once

#include "fovea/cascade.h"
#include "fovea/text_query.h"
#include "storage/snapshot.h"

namespace fovea {

/// One search of one revision: what its retrievers, signals and page share.
struct Search {
    Search(const Snapshot& index, const SearchRequest& request);

    bool is_by_image_alone() const { return !text.is_ranked && !image.examples.empty(); }

    const Snapshot& index;
    const Xapian::Database& database;
    const SearchRequest& request;
    TextQuery text;
    ImageQuery image;
    ValueReader values;
};

struct Nomination {
    /// Their text_rank is their place here.
    std::vector<RankedDocument> documents;
    /// In the same order if the documents are ranked. Empty if they are a set, which only signals can order.
    std::vector<std::string> ids;
    /// Matches every figure that could have been nominated. Facets are counted over it.
    Xapian::Query population;
    unsigned total = 0;
    bool total_is_exact = true;
    std::optional<unsigned> full_matches;  ///< If the retriever has counted them.
    unsigned by_meaning = 0;               ///< As in SearchResult.
};

Nomination nominate_set(const std::vector<Xapian::docid>& documents, const Xapian::Query& population,
                        bool is_complete);

/// Nominates candidates, for the signals to score.
class Retriever {
  public:
    virtual ~Retriever() = default;
    /// At least the `count` best, if there are so many.
    virtual Nomination nominate(size_t count) = 0;
};

/// BM25 and then BM25F, with full matches first; or a listing by date, or for filters alone by id.
std::unique_ptr<Retriever> text_retriever(Search& search);
/// How many of the full matches, and how many of the others, it scores by BM25F without examples.
size_t text_leaders(const Search& search);
/// Every figure with an image that passes the filters.
std::unique_ptr<Retriever> scan_retriever(Search& search);
/// The approximate nearest neighbours of the examples, by locality-sensitive hashing.
std::unique_ptr<Retriever> neighbour_retriever(Search& search);
/// The figures of which an example is a verified copy, among those that the text and the filters match.
std::unique_ptr<Retriever> source_retriever(Search& search);
/// The matches of `population` that are nearest by Search::image.encoded.
std::unique_ptr<Retriever> nearest_retriever(Search& search, const Xapian::Query& population);
/// For a search without examples: the text retriever's hits with those, or for an embedding alone just those.
std::unique_ptr<Retriever> meaning_retriever(Search& search);

/// Those that suit the request. The first gives the total, and the hits past the depth of re-ranking.
std::vector<std::unique_ptr<Retriever>> retrievers_for(Search& search);

/// Matches the figures that a search by image alone may return.
Xapian::Query pictures_query(const Search& search);

}  // namespace fovea
