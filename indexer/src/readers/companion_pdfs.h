#pragma once

#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "readers/archive_tree.h"
#include "readers/article.h"
#include "readers/document.h"

namespace fovea::readers {

/// Finds the PDF of an article that is also there as XML. It is the one that the XML names, or that has the
/// XML's name, or else any among the inputs with the article's PMC id for a name, or its DOI or its title.
class CompanionPdfs {
  public:
    void add_pdf(const Document& pdf);
    void add_article(const Article& article, const Document& document);

    /// By its name alone.
    bool is_companion(const fs::path& pdf) const;
    bool is_companion(const Figure& printed) const;

    /// Gives the figures that lack pictures those of the article's PDF, and an article that is only front
    /// matter the PDF's figures. `refuse` hears of a PDF that is named for it but cannot be read.
    void complete(Article& article, const std::vector<bool>& lacks_picture, const Document& document,
                  const std::function<void(const Document& pdf, const std::string& cause)>& refuse);

  private:
    struct Listed {
        fs::path path, on_disk;
    };

    FileTree& tree_of(const Listed& pdf);
    /// Reads the first pages of all that no name accounts for.
    void identify();

    std::vector<Listed> pdfs_;
    std::unordered_set<std::string> named_;
    std::unordered_set<size_t> article_keys_;  ///< Hashes, since there may be millions.
    std::optional<std::unordered_multimap<std::string, size_t>> identified_;  ///< Places in pdfs_, by key.
    Disk disk_;
    std::unique_ptr<ArchiveTree> last_archive_;
};

}  // namespace fovea::readers
