#pragma once

#include "fovea/schema.h"
#include "fovea/search_request.h"
#include "fovea/signature_table.h"

namespace fovea {

void add_visual_terms(Xapian::Document& document, const SignatureTable& signatures, const Schema& schema);

/// The `count` documents that pass `filter` and share the most visual terms with the examples.
std::vector<Xapian::docid> visual_candidates(const Xapian::Database& database, const Schema& schema,
                                             const ImageQuery& query, const Xapian::Query& filter,
                                             unsigned count);

}  // namespace fovea
