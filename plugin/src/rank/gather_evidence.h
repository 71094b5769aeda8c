#pragma once

#include "fovea/text_evidence.h"
#include "retrieve/retriever.h"

namespace fovea {

/// Reads what `documents` have of the search's text. `hits`, a match of that text, knows its terms'
/// frequencies.
TextEvidence gather_evidence(Search& search, const Xapian::MSet& hits,
                             std::span<const Xapian::docid> documents);

}  // namespace fovea
