#pragma once

#include "rank/cascade.h"

namespace fovea {

/// Fills in what each hit lacks, and what no figure has. `page` has the candidates of the result's hits.
void add_shortfalls(Search& search, std::span<const Candidate> page, SearchResult& result);

}  // namespace fovea
