#pragma once

#include <string>
#include <string_view>

#include "fovea/analysis.h"

namespace fovea {

/// The stored form of an analysis, less its segments and thumbnail, which are large and seldom read.
std::string serialise_analysis(const Analysis& analysis);

/// Throws CorruptError.
Analysis unserialise_analysis(std::string_view bytes);

/// The whole of an analysed figure as a query's example.
Example as_example(const Analysis& analysis);

}  // namespace fovea
