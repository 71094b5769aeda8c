#pragma once

#include <functional>
#include <span>
#include <vector>

#include "fovea/analysis.h"
#include "fovea/figure.h"

namespace fovea {

/// A collection, as the selector of Kim et al. section 2.2 needs it. Figures go by numbers of the
/// caller's choosing, such as docids.
struct CaptionNeighbours {
    /// Up to `count` other figures, those whose captions are most like that of `figure`.
    std::function<std::vector<unsigned>(unsigned figure, unsigned count)> similar;
    /// Only its panels, its regions and its pointers' tips and tails are read.
    std::function<Analysis(unsigned figure)> load;
};

/// Replaces the roi of each pointer of `analysis`, which belongs to `figure`, by one of its regions: the
/// one most like what the pointers of similarly captioned figures have ahead of them. Figures may be
/// taken in any order, and the result is the same.
void select_by_caption_clusters(unsigned figure, Analysis& analysis, const CaptionNeighbours& collection);

/// The same for a whole collection in memory. `analyses` has an entry for each of `figures`.
void select_by_caption_clusters(std::span<const Figure> figures, std::span<Analysis> analyses);

}  // namespace fovea
