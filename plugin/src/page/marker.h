#pragma once

#include <algorithm>
#include <set>

#include "fovea/abbreviations.h"
#include "fovea/text_query.h"
#include "fovea/tokens.h"

namespace fovea {

struct Marks {
    std::vector<Token> tokens;
    std::vector<bool> is_marked;
    std::set<std::string> terms;  ///< The query's that matched.

    size_t count() const { return std::count(is_marked.begin(), is_marked.end(), true); }
};

/// Finds the words of a text that match a query, by stem or by concept.
class Marker {
  public:
    Marker(const TextQuery& query, const Vocabularies& vocabularies, const Schema& schema,
           const Figure& figure);

    bool has_terms() const { return !terms_.empty(); }
    Marks mark(std::string_view text) const;

  private:
    const std::unordered_set<std::string>& terms_;
    const Vocabularies& vocabularies_;
    const Schema& schema_;
    Abbreviations listed_;
};

}  // namespace fovea
