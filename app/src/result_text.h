#pragma once

#include "fovea/search_result.h"

namespace fovea::app {

/// Prints a page of hits for a person to read. `explain` adds how the query was understood and each score's
/// parts.
void print_result(const SearchResult& result, unsigned offset, bool explain);

}  // namespace fovea::app
