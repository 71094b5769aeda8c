#pragma once

#include <xapian.h>

#include <functional>
#include <span>
#include <vector>

#include "fovea/analysis.h"
#include "fovea/figure.h"

namespace fovea {

/// A collection, as the selector of Kim et al. section 2.2 needs it.
struct CaptionNeighbours {
    const Xapian::Database& captions;
    std::string prefix;  ///< Of the terms of a caption.
    /// Only its panels, its regions and its pointers' tips and tails are read.
    std::function<Analysis(Xapian::docid)> load;
};

/// Replaces the roi of each pointer of `analysis`, which belongs to `figure`, by one of its regions: the
/// one most like what the pointers of similarly captioned figures have ahead of them. Figures may be
/// taken in any order, and the result is the same.
void select_by_caption_clusters(Xapian::docid figure, Analysis& analysis,
                                const CaptionNeighbours& collection);

/// The same for a whole collection in memory. `analyses` has an entry for each of `figures`.
void select_by_caption_clusters(std::span<const Figure> figures, std::span<Analysis> analyses);

}  // namespace fovea
