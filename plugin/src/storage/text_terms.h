#pragma once

#include "fovea/analysis.h"
#include "fovea/figure.h"
#include "fovea/schema.h"
#include "fovea/vocabulary.h"

namespace fovea {

/// Adds every term that a search by text weighs, and the text profile.
void add_text_terms(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                    const Vocabularies& vocabularies, const Schema& schema, Xapian::termpos first_position);

}  // namespace fovea
