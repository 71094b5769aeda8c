#pragma once

#include "fovea/index_layout.h"
#include "fovea/schema.h"
#include "fovea/shards.h"
#include "storage/value_cache.h"

namespace fovea {

/// One thread's view of one revision of an index.
struct Snapshot {
    explicit Snapshot(const std::filesystem::path& index);

    /// Moves to the latest commit.
    void refresh();

    /// `document` is numbered as the combined shards number it. Throws CorruptError unless it has that id.
    StoredFigure load(Xapian::docid document, const std::string& id, index_format::Load load) const;
    /// Without its segments and thumbnail.
    Analysis analysis_of(Xapian::docid document) const;
    std::optional<StoredFigure> find(const std::string& id) const;
    ImageQuery examples_of(const SearchRequest& request) const;
    std::string thumbnail(const std::string& id) const;

    Shards shards;
    const Schema schema;
    Vocabularies vocabularies;
    std::string descriptor_model;
    EncoderName encoder;
    std::string revision;  ///< The same for all views of the same commits.
    std::shared_ptr<ValueCache> cache;

  private:
    std::string bulk_of(Xapian::docid document, index_format::BulkPart part) const;
    /// The shard's number, and the document's within it.
    std::pair<size_t, Xapian::docid> locate(Xapian::docid document) const;
    void read_header();
};

}  // namespace fovea
