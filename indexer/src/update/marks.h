#pragma once

#include <set>

#include "fovea/index_writer.h"

namespace fovea {

/// A set of keys, kept with the index, that outlasts the figures which it is about.
class Marks {
  public:
    /// What `fovea remove` took out, and `index` must not bring back.
    static Marks removals(const Xapian::Database& database) { return {database, "fovea/removed/"}; }
    /// Articles that a notice has retracted, whether or not the index has them yet.
    static Marks retractions(const Xapian::Database& database) { return {database, "fovea/retracted/"}; }

    bool empty() const { return is_empty_; }
    bool has_any(const std::vector<std::string>& keys) const;
    /// Keys that are added under one name are lifted together.
    void add(IndexWriter& writer, const std::vector<std::string>& keys, const std::string& name);
    /// Lifts these keys and all that share a name with them. Returns whether there were any.
    bool lift(IndexWriter& writer, const std::vector<std::string>& keys);
    std::set<std::string> names() const;

  private:
    Marks(const Xapian::Database& database, std::string prefix)
        : database_(database),
          prefix_(std::move(prefix)),
          is_empty_(database.metadata_keys_begin(prefix_) == Xapian::TermIterator()) {}
    std::string metadata_key(const std::string& key) const;

    const Xapian::Database& database_;
    std::string prefix_;
    bool is_empty_;
};

/// The keys by which one figure is known, also after its article has gained an id or its image has moved.
std::vector<std::string> figure_keys(const Figure& figure, const Provenance& provenance);

/// The key that keeps a removed figure's picture from coming back as an image on its own.
std::string picture_key(std::uint64_t image_hash);

}  // namespace fovea
