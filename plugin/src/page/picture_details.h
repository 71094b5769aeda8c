#pragma once

#include "fovea/searcher.h"
#include "page/marker.h"

namespace fovea {

/// Gives a hit the printed words that match the query and, in a compound figure, its best panel.
void add_picture_details(Hit& hit, const StoredFigure& stored, const TextQuery& query, const Marker& marker);

}  // namespace fovea
