#pragma once

#include "fovea/analysis.h"
#include "fovea/figure.h"
#include "fovea/schema.h"
#include "fovea/vocabulary.h"

namespace fovea {

/// Adds a figure's terms and values to `document`, and leaves its data and all else in it alone.
/// Positions start at `first_position`, which should lie past those of your own unprefixed terms.
/// Thread-safe for different documents, given vocabularies that are wholly loaded.
void add_figure(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                const Vocabularies& vocabularies, const Schema& schema = {},
                Xapian::termpos first_position = 1);

/// The term that all figures of an article have.
std::string article_term(const std::string& article, const Schema& schema = {});

}  // namespace fovea
