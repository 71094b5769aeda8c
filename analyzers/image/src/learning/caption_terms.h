#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fovea/vocabulary.h"

namespace fovea {

/// The imaging lexicon, compiled on first use. Thread-safe.
const Vocabulary& loaded_imaging_lexicon();

/// What the classifiers know of a caption, sorted and distinct: the stems of its words, and "#id" for each
/// concept of the imaging lexicon that it names or implies, "@class" for that concept's class, and "^id" for
/// those implied by the first modality that it names.
std::vector<std::string> caption_terms(std::string_view caption);

}  // namespace fovea
