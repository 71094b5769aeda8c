#pragma once

#include <span>

#include "fovea/analysis.h"
#include "fovea/figure.h"

namespace fovea {

/// A filter, and the facet that counts its values. Indexing, the query syntax, the command line, the HTTP
/// API, its OpenAPI file and the page all follow from facet_table().
struct Facet {
    enum class Kind {
        words,  ///< Matched whatever the case and punctuation.
        id,     ///< Matched exactly.
        doi,    ///< Matched exactly, but for its case.
        name,   ///< A person's, matched by any of its words and initials, in any order.
        year    ///< Also takes a range: 2015..2020, 2015.. or ..2020.
    };
    using Values = std::vector<std::string>;

    std::string_view name;
    std::string_view label;  ///< Its heading on the page.
    Values (*values)(const Figure&, const Analysis&);
    /// The only values that it takes. If empty, it takes any.
    std::span<const std::string_view> choices;
    std::string_view alias;  ///< Another name for it in a query.
    Kind kind = Kind::words;
    bool is_counted = true;
    bool values_are_names = false;  ///< Such as "case-report", which the page rewords.
    std::string_view hides;         ///< Figures with this value match only queries that name the filter.
    std::string_view yes, no;       ///< What the page calls those two values.
    /// If there are any, a value that is neither among them nor in the index is taken for a slip, and
    /// refused.
    std::span<const std::string_view> usual_values;
};

/// In the page's order.
std::span<const Facet> facet_table();

/// By name or alias. Null if there is none.
const Facet* facet_named(std::string_view name);

/// "modality, has_image, ...", for help and errors.
std::string filter_names();

}  // namespace fovea
