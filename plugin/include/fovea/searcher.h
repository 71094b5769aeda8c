#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "fovea/search_request.h"
#include "fovea/search_result.h"

namespace fovea {

struct StoredFigure {
    Figure figure;
    Analysis analysis;  ///< With its thumbnail.
};

struct IndexSummary {
    unsigned format = 0, shards = 0;
    unsigned figures = 0, with_pointer = 0;
    std::string descriptor_model;
    std::string lexicon, vocabulary;  ///< What each was compiled from.
    unsigned lexicon_concepts = 0, vocabulary_concepts = 0;
    unsigned with_image = 0;
};

/// Searches an index folder, or a Xapian stub file that lists local and remote shards.
///
/// Any number of threads may share one. Every call sees the latest commit. Calls throw RequestError for a
/// fault in what was asked, and Error for a fault in the index or a shard that does not answer.
class Searcher {
  public:
    /// `cache_bytes` bounds the descriptors that are kept in memory between searches.
    explicit Searcher(const std::filesystem::path& index, size_t cache_bytes = size_t{512} << 20);
    ~Searcher();

    /// A request with neither text nor examples lists the figures that pass its filters, by id, those
    /// with an image first.
    SearchResult search(const SearchRequest& request) const;

    /// The request's examples with those that `like` and `unlike` name, checked against the index's models:
    /// for rerank() or a RegionPostingSource.
    ImageQuery examples_of(const SearchRequest& request) const;

    std::optional<StoredFigure> find(const std::string& id) const;
    /// A JPEG. Empty for an unknown id or a figure without an image.
    std::string thumbnail(const std::string& id) const;
    IndexSummary summary() const;

  private:
    class Pool;
    std::unique_ptr<Pool> pool_;
};

}  // namespace fovea
