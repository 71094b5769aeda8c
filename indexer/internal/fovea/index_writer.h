#pragma once

#include <xapian.h>

#include <filesystem>
#include <functional>
#include <map>

#include "fovea/index_layout.h"
#include "fovea/recipe.h"

namespace fovea {

/// A figure that is ready to be written.
struct PreparedFigure {
    std::string id;
    Xapian::Document document;
    index_format::Bulk bulk;
};

/// A figure in an index, without its analysis.
struct IndexedFigure {
    Xapian::docid docid = 0;
    Figure figure;
    Provenance provenance;  ///< With the paths at which its files are now, like `figure`.
    Provenance written;     ///< As stored.
};

/// The terms by which a writer finds figures.
namespace upkeep_terms {
std::string image_hash(std::uint64_t hash);
std::string made_up_id(const std::string& id);
/// `key` is from article_keys().
std::string citation(const std::string& key);
/// Some stage of its analysis is older than the index's recipe, or was run on its thumbnail.
inline const char* const outdated = "XO:outdated";
}  // namespace upkeep_terms

/// "article:PMC123", "pmid:456" and "doi:10.1/x" in lower case, for those that are not empty.
std::vector<std::string> article_keys(const std::string& article, const std::string& pmid,
                                      const std::string& doi);

/// The one writer of an index. Changes are seen by searches, and survive a crash, only as whole commits;
/// those since the last are dropped with the object.
class IndexWriter {
  public:
    enum class IfMissing { create, refuse };

    /// Throws Error if another writer has the index, or if the folder holds anything that is not an index.
    /// One of an older format opens, but only migrate() can use it.
    explicit IndexWriter(const std::filesystem::path& folder, IfMissing if_missing = IfMissing::create);

    /// Thread-safe, also beside put(). Throws Error for an id that is too long or not UTF-8.
    PreparedFigure prepare(const Figure& figure, const Analysis& analysis, Provenance provenance = {}) const;
    /// Adds a figure, or replaces the one with its id.
    void put(PreparedFigure figure);
    /// Far cheaper than put(). The image's hash and the made-up id must be as before.
    void set_provenance(const IndexedFigure& figure, Provenance provenance);
    /// Returns whether it was there.
    bool remove(const std::string& id);

    std::vector<Xapian::docid> with_term(const std::string& term) const;
    std::optional<IndexedFigure> find(const std::string& id) const;
    IndexedFigure read(Xapian::docid document) const;
    /// With its segments and thumbnail.
    Analysis analysis_of(Xapian::docid document);
    /// Visits each figure's id and its provenance as stored. `visit` must not change the index.
    void for_each_provenance(
        const std::function<void(const std::string& id, const Provenance&)>& visit) const;

    /// What prepare() marks figures as made by.
    const Recipe& recipe() const { return recipe_; }
    void set_recipe(Recipe recipe);
    /// What prepare() tags text with. At first they are the stored ones.
    const Vocabularies& vocabularies() const { return vocabularies_; }
    void use_vocabularies(Vocabularies vocabularies);
    /// What searches tag queries with.
    void store_vocabularies(const Vocabularies& vocabularies);

    /// Stores user metadata. An empty value deletes it.
    void set_setting(const std::string& key, const std::string& value);

    /// Commits once the pending changes take enough memory.
    void commit_if_due();
    void commit();
    /// Moves pending changes from memory to disk without committing them.
    void spill();

    /// Shows the pending documents too, but only analysis_of() has their bulk.
    const Xapian::Database& database() const { return database_; }
    /// Canonical.
    const std::filesystem::path& folder() const { return folder_; }

  private:
    void forget(Xapian::docid document);
    void write_bulk();

    std::filesystem::path folder_;
    Xapian::WritableDatabase database_;
    Recipe recipe_;
    std::string recipe_term_;
    Vocabularies vocabularies_;
    std::map<std::string, std::string> pending_bulk_;
    std::uint64_t next_serial_ = 0;
    size_t pending_bytes_ = 0, committed_bytes_ = 0;
};

}  // namespace fovea
