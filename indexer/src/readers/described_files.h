#pragma once

#include <string>
#include <unordered_set>

#include "readers/file_tree.h"

namespace fovea::readers {

/// The files that documents account for, and that are therefore no figures or documents of their own.
class DescribedFiles {
  public:
    /// A folder that holds an article or its pictures. Its other images are formulas and thumbnails.
    void add_article_folder(const fs::path& folder) { article_folders_.insert(folder); }
    bool is_articles(const fs::path& folder) const { return article_folders_.contains(folder); }
    /// Whether any folder from `top` down to the path is an article's.
    bool is_inside_article(fs::path path, const fs::path& top) const {
        while (path != top && path.has_relative_path()) {
            path = path.parent_path();
            if (is_articles(path)) return true;
        }
        return false;
    }

    void add_supplement(const fs::path& file) { supplements_.insert(file); }
    bool is_supplement(const fs::path& file) const { return supplements_.contains(file); }

    /// An image that a manifest's row or a JSON record names.
    void add_records_image(const fs::path& image) {
        record_images_.insert(image);
        record_folders_.insert(image.parent_path());
    }
    bool is_records_image(const fs::path& image) const { return record_images_.contains(image); }
    bool has_records_images(const fs::path& folder) const { return record_folders_.contains(folder); }

  private:
    std::unordered_set<std::string> article_folders_, supplements_, record_images_, record_folders_;
};

}  // namespace fovea::readers
