#pragma once

#include "snapshot.h"

namespace fovea {

/// At least `count` documents, if there are so many, among which those most like the examples are very likely
/// to be. `filter` may be empty.
std::vector<Xapian::docid> visual_candidates(const Snapshot& index, ValueReader& values,
                                             const ImageQuery& query, const Xapian::Query& filter,
                                             size_t count);

}  // namespace fovea
