#pragma once

#include "rank/cascade.h"

namespace fovea {

/// The hits from the request's offset to its limit, grouped if it asks, with the total and the facets.
SearchResult make_page(Search& search, Cascade& cascade);

}  // namespace fovea
