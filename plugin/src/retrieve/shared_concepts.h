#pragma once

#include "retrieve/retriever.h"

namespace fovea {

struct SharedConcept {
    std::string name, term;
};

/// The lexicon's concepts that three or more of the first ten documents' captions affirm, and that are much
/// rarer in the index. At most five, the most telling first.
std::vector<SharedConcept> shared_concepts(Search& search, std::span<const RankedDocument> ranked);

/// The figures of `population` that best match those concepts.
std::unique_ptr<Retriever> concept_retriever(Search& search, std::span<const SharedConcept> concepts,
                                             const Xapian::Query& population);

}  // namespace fovea
