#pragma once

#include "fovea/searcher.h"
#include "fovea/text_query.h"

namespace fovea {

/// Gives a hit its record, labels and snippet and, if it has no region yet, that of the pointer whose phrase
/// matches the query.
void add_details(Hit& hit, StoredFigure stored, const TextQuery& query, const Vocabularies& vocabularies,
                 const Schema& schema);

}  // namespace fovea
