#pragma once

#include "pdf/read_pdf.h"
#include "readers/article.h"
#include "readers/file_tree.h"

namespace fovea::readers {

/// A PDF that has been read, and the pictures that can be drawn from it.
class PdfSource {
  public:
    /// Throws Error.
    PdfSource(FileTree& tree, const fs::path& file, pdf::Extent extent = pdf::Extent::whole);

    /// Its own text and pictures.
    Article article() const;
    /// Gives each figure of `article` that `lacks_picture` the one that is printed here, if there is one.
    /// False if it gave none.
    bool supply(Article& article, const std::vector<bool>& lacks_picture) const;

    pdf::Contents contents;

  private:
    Article::Print print_of(const pdf::PrintedFigure& figure) const;

    fs::path file_;
    std::string stamp_;
    HeldBytes
        member_;  ///< A file on disk is opened again for each picture, but an archive is slow to search.
};

}  // namespace fovea::readers
