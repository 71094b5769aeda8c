#pragma once

#include <xapian.h>

#include <filesystem>
#include <functional>
#include <map>

#include "fovea/index_format.h"

namespace fovea {

/// What an index remembers about where a figure came from.
struct Provenance {
    std::string stamp;                ///< Changes when the record or the image does. May be empty.
    bool from_whole_article = false;  ///< As in SourceFigure.
};

/// A figure that is ready to be written.
struct PreparedFigure {
    std::string id;
    Xapian::Document document;
    index_format::Bulk bulk;
};

/// The one writer of an index. Changes are seen by searches, and survive a crash, only as whole commits;
/// those since the last are dropped with the object.
class IndexWriter {
  public:
    enum class IfMissing { create, refuse };

    /// Throws Error if another writer has the index, or if the folder holds anything that is not an index.
    explicit IndexWriter(const std::filesystem::path& folder, IfMissing if_missing = IfMissing::create);

    /// Thread-safe, also beside put(). Throws Error for an id that is too long or not UTF-8.
    PreparedFigure prepare(const Figure& figure, const Analysis& analysis,
                           const Provenance& provenance = {}) const;
    /// Adds a figure, or replaces the one with its id.
    void put(PreparedFigure figure);
    /// Returns whether it was there.
    bool remove(const std::string& id);

    bool has_stamp(const std::string& stamp) const;
    /// The ids of an article's figures, or only of those that came from a source with all of them.
    std::vector<std::string> figures_of(const std::string& article, bool from_whole_article = false) const;

    StoredFigure load(Xapian::docid document);
    /// Visits each figure, with its thumbnail. `visit` may put() those already visited.
    void for_each_figure(const std::function<void(StoredFigure&&, Provenance&&)>& visit);

    const Vocabularies& vocabularies() const { return vocabularies_; }
    /// Figures already there keep their old concepts, so put them all again before the next commit.
    void set_vocabularies(Vocabularies vocabularies);

    /// Stores user metadata.
    void set_setting(const std::string& key, const std::string& value);

    /// Commits once the pending changes take enough memory.
    void commit_if_due();
    void commit();

    /// Shows the pending documents too, but only load() has their bulk.
    const Xapian::Database& database() const { return database_; }

  private:
    void forget(Xapian::docid document);
    void write_bulk();

    std::filesystem::path folder_;
    Xapian::WritableDatabase database_;
    Vocabularies vocabularies_;
    std::map<std::string, std::string> pending_bulk_;
    std::uint64_t next_serial_ = 0;
    size_t pending_bytes_ = 0, committed_bytes_ = 0;
};

}  // namespace fovea
