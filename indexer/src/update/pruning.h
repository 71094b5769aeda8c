#pragma once

#include "fovea/read_figures.h"
#include "update/ledger.h"

namespace fovea {

/// Removes the figures that came from under `inputs` and were not seen there, but for those from what could
/// not be read. If that would be a large removal and the options do not allow so many, it refuses and removes
/// none.
void prune(Ledger& ledger, const std::vector<std::filesystem::path>& inputs,
           const std::vector<UnreadInput>& unread);

}  // namespace fovea
