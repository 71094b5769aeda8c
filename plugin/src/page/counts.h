#pragma once

#include "retrieve/retriever.h"

namespace fovea {

/// Fills in the total, the full matches and the facets. They are exact if the request asks for facets, groups
/// or an exact total, unless the nomination is a set of approximate neighbours, whose size is then the total.
void count_matches(Search& search, const Nomination& nomination, SearchResult& result);

}  // namespace fovea
