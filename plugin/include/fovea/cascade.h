#pragma once

#include "fovea/schema.h"
#include "fovea/search_request.h"
#include "fovea/search_result.h"

namespace fovea {

struct RankedDocument {
    Xapian::docid docid = 0;
    unsigned text_rank = 0;  ///< Its place before re-ranking, from 0.
    double score = 0;        ///< From 0 to 1.
    ScoreParts parts;
    std::optional<Box> region, panel;  ///< What matched.
};

/// The second pass of the cascade: re-orders the hits of any text search on `database` by their likeness to
/// example images. Unlike a posting source, it scores only these hits. Ties keep their order.
std::vector<RankedDocument> rerank(const Xapian::Database& database, const Xapian::MSet& hits,
                                   const ImageQuery& query, const Schema& schema = {});

}  // namespace fovea
