#pragma once

#include "fovea/read_figures.h"
#include "update/ledger.h"
#include "update/marks.h"

namespace fovea {

/// Keeps one version of each article in the index, under its best id, and applies notices to it.
class Articles {
  public:
    explicit Articles(Ledger& ledger)
        : ledger_(ledger), retractions_(Marks::retractions(ledger.writer.database())) {}

    /// Call it before the article's figures.
    void begin(const SourceArticle& article);
    /// Whether the index has a better version than the one that was begun.
    bool is_superseded(const std::string& article) const { return superseded_.contains(article); }
    Edition edition_of(const std::string& article) const;
    /// The id that this figure has in the index from before its article gained another id, or else empty.
    std::string former_id(const std::string& figure) const;
    /// The id that this figure has in the index from its article's other form, the PDF for XML and the XML
    /// for a PDF, or else empty.
    std::string other_form_id(const std::string& figure) const;
    bool is_retracted(const Figure& figure) const {
        return retractions_.has_any(article_keys(figure.article, figure.pmid, figure.doi));
    }

    /// These change figures, so call them once the inputs' own have been written.
    void apply(const ArticleNotice& notice);
    /// Removes the figures that their articles no longer have, or now have under other ids.
    void remove_leftovers();

  private:
    std::vector<IndexedFigure> indexed_figures(const SourceArticle& article) const;
    void pair_forms(const SourceArticle& article, const std::vector<IndexedFigure>& indexed);

    Ledger& ledger_;
    Marks retractions_;
    std::unordered_set<std::string> superseded_;
    std::unordered_map<std::string, Edition> editions_;  ///< Those that are not the default.
    std::map<std::string, std::string> former_ids_;      ///< By new id.
    std::unordered_map<std::string, std::string> other_form_ids_;
    std::vector<std::string> listed_, leftovers_;
};

}  // namespace fovea
