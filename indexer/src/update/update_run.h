#pragma once

#include "update/refresh.h"

namespace fovea {

/// Reads the inputs into an index that is up to date with its recipe, and prunes it if the options ask.
void update_from(IndexWriter& writer, const std::vector<std::filesystem::path>& inputs,
                 const IndexOptions& options, IndexReport& report);

}  // namespace fovea
