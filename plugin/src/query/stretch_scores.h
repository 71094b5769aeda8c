#pragma once

#include "query/stretch.h"

namespace fovea {

/// A subject with its alternatives: "cyst or abscess".
using AspectGroup = std::vector<const Aspect*>;

std::vector<AspectGroup> subject_groups(const Stretch& stretch);

/// The panel types that some aspects prefer.
std::vector<std::string_view> named_types(const Stretch& stretch, const AspectGroup& aspects);

/// All that a figure can score for. The expansion follows Essie (Ide et al. 2007): the exact phrase counts
/// most, then its variants, synonyms and narrower concepts.
std::vector<ScoredTerms> scored_terms(const Stretch& stretch);

}  // namespace fovea
