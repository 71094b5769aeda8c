#pragma once

#include "fovea/schema.h"
#include "query/query_syntax.h"

namespace fovea {

/// The DOI, PMID or PMC id with which `text` starts, bare, after its label or in its usual address. A bare
/// number is a PMID only if it has five digits or more and the index has it.
std::optional<Citation> citation_at(std::string_view text, const Xapian::Database& database,
                                    const Schema& schema);

}  // namespace fovea
