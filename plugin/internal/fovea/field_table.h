#pragma once

#include <span>

#include "fovea/analysis.h"
#include "fovea/figure.h"
#include "fovea/schema.h"
#include "fovea/weights.h"

namespace fovea {

/// A text field. Indexing, `name:` in queries, snippets and the API's description follow from field_table().
struct TextField {
    using Texts = std::vector<std::string>;

    std::string_view name;
    /// Its prefix and weight, which a portal may choose.
    Field (*in)(const Schema&);
    Texts (*texts)(const Figure&, const Analysis&);
    /// Whether neighbouring words get pair terms. Those of a long text would double a document's terms.
    bool has_pairs = true;
    /// It repeats words of other fields, so only its stems and concepts are kept, under its own prefix.
    bool is_excerpt = false;
    /// Its words may be misread, so they never become spelling suggestions.
    bool is_recognised = false;
    FieldWeight TextWeights::*weight = &TextWeights::keyword;
    bool is_own = false;  ///< It is about this figure, not about its whole article.
};

/// In the order in which a snippet is sought.
std::span<const TextField> field_table();

/// Null if there is none.
const TextField* field_named(std::string_view name);

}  // namespace fovea
