#pragma once

#include "fovea/text_evidence.h"
#include "retrieve/retriever.h"

namespace fovea {

/// Reads what `documents` have of the search's text. `hits`, a match of that text, knows its terms'
/// frequencies.
TextEvidence gather_evidence(Search& search, const Xapian::MSet& hits,
                             std::span<const Xapian::docid> documents);

/// The second pass as a signal, but for the pair terms, which are not in a value. 1 is the best of `hits`.
std::shared_ptr<const Signal> profile_signal(const TextQuery& text, const Xapian::Database& database,
                                             const Xapian::MSet& hits, const TextWeights& weights,
                                             const Schema& schema);

}  // namespace fovea
