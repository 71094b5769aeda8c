#pragma once

#include "fovea/cascade.h"
#include "storage/value_cache.h"

namespace fovea {

/// The hits in their order, each scored by its weight over the best weight.
std::vector<RankedDocument> by_text(const Xapian::MSet& hits);

/// Scores the documents under the query's ranking and sorts them; ties keep their order. They all have a text
/// part or, in a search by image alone, all lack one. Returns the signals that `fused` applied.
std::vector<WeightedSignal> rank_by_image(std::vector<RankedDocument>& documents, const ImageQuery& query,
                                          ValueReader& values, const Schema& schema);

}  // namespace fovea
