#pragma once

#include <exception>
#include <map>
#include <unordered_set>

#include "fovea/read_figures.h"
#include "readers/article.h"
#include "readers/file_tree.h"
#include "readers/mesh_headings.h"

namespace fovea::readers {

/// Carries what a handler threw past the code that turns an Error into a refusal.
struct HandlerFailure {
    std::exception_ptr cause;
};

/// A file being read.
struct Document {
    FileTree& tree;
    fs::path path;
    fs::path shown;  ///< Its path as the user would write it.
};

/// Where every reader hands its figures: gives them ids, images and headings, and passes them on.
class FigureOutlet {
  public:
    explicit FigureOutlet(const FigureHandlers& handlers) : handlers_(handlers) {}

    /// Its image path may be relative to the document.
    void add_record(Figure figure, const Document& document, size_t line);
    void add_article(Article article, const Document& document, size_t line);
    void refuse(const std::string& origin, const std::string& cause);
    /// Passes on the figures that were held back to be in the order of their archive.
    void release();

    /// Whether documents account for the images of this folder, so that the rest are no figures.
    bool is_described(const fs::path& folder) const { return described_.contains(folder); }
    void describe(const fs::path& folder) { described_.insert(folder); }
    /// Of figures, articles and refusals so far.
    size_t count() const { return count_; }

    MeshHeadings headings;

  private:
    void add(SourceFigure source, const FileTree& tree);
    void call(const std::function<void()>& handler);

    const FigureHandlers& handlers_;
    std::unordered_set<std::string> ids_, articles_, described_;
    std::multimap<size_t, std::function<void()>> held_;
    size_t count_ = 0;
};

void read_json_lines(const Document& document, FigureOutlet& outlet);
/// False if no row is the header of a manifest.
bool read_manifest(const Document& document, FigureOutlet& outlet);

}  // namespace fovea::readers
