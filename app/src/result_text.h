#pragma once

#include "fovea/search_result.h"

namespace fovea::app {

/// Prints a page of hits for a person to read. `explain` adds how the query was understood and each score's
/// parts.
void print_result(const SearchResult& result, unsigned offset, bool explain);

/// X0,Y0,X1,Y1 in whole pixels, as --box takes it.
std::string box_text(const Box& box);

}  // namespace fovea::app
