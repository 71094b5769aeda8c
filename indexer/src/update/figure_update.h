#pragma once

#include "ordered_work.h"
#include "update/ledger.h"
#include "update/source_image.h"

namespace fovea {

/// Brings one figure of the inputs into the index. What the index has stays until something replaces it: a
/// figure keeps its picture if the source has none that can be used, and its MeSH headings and embedding if
/// the source has none.
class FigureUpdate : public std::enable_shared_from_this<FigureUpdate> {
  public:
    /// `before` is what the index has for the figure, perhaps under another id.
    FigureUpdate(Ledger& ledger, const AnalysisOptions& settings, SourceFigure source, Provenance provenance,
                 SourceImage image, std::optional<IndexedFigure> before);

    /// Does what needs the index now, and leaves the analysis and the writing to `work`.
    void start(OrderedWork& work);

  private:
    void choose_picture();
    bool keeps_picture() const {
        return before_ && provenance_.image_hash == before_->provenance.image_hash &&
               figure_.image.empty() == before_->figure.image.empty();
    }
    bool has_same_record() const;
    /// False if it needs no analysis and no new document.
    bool plan();
    /// On any thread.
    OrderedWork::Sequel analyse();
    void without_new_image(const std::string& problem);
    void finish(std::optional<PreparedFigure> prepared);

    Ledger& ledger_;
    const AnalysisOptions& settings_;
    const SourceFigure source_;
    Figure figure_;
    Provenance provenance_;
    SourceImage image_;
    const std::optional<IndexedFigure> before_;
    Analysis analysis_;
    std::vector<PlacedVector> embedding_, embedding_before_;  ///< Each has one row or none.
};

}  // namespace fovea
