#pragma once

#include "retrieve/retriever.h"

namespace fovea {

/// Every match of a query, scored by the signals of Search::image.encoded.
class EncodedScan {
  public:
    EncodedScan(Search& search, const Xapian::Query& population);

    size_t size() const { return documents_.size(); }
    /// The `count` best, the best first, less those that score below `least`.
    std::vector<Xapian::docid> nearest(size_t count, float least = 0) const;
    /// Halfway from the mean score to the best.
    float outstanding_score() const;
    /// Fills in the document's parts, and returns the weighted mean of those and its text part, if it has
    /// one.
    double fuse(RankedDocument& document) const;

  private:
    struct Column {
        std::optional<float> ScoreParts::*part;
        std::vector<std::optional<float>> parts;
    };

    std::vector<Xapian::docid> documents_;  ///< Ascending.
    std::vector<Column> columns_;
    std::vector<float> scores_;  ///< The sum of weight * part.
    double total_weight_ = 0;
};

}  // namespace fovea
