#pragma once

#include "fovea/facet_table.h"
#include "fovea/schema.h"
#include "fovea/search_result.h"

namespace fovea {

/// Adds the terms that filters match, and one value with every facet by name, so that one stock spy counts
/// all.
void add_facets(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                const Schema& schema);

/// `name` must be in facet_table().
std::string facet_term(const Schema& schema, std::string_view name, std::string_view value);
std::string has_image_term(const Schema& schema);

/// Has no weight. Adds a note if no figure has the value. Throws RequestError for an unknown name, or a value
/// that cannot be right.
Xapian::Query filter_query(const Xapian::Database& database, const Schema& schema, const std::string& name,
                           const std::string& value, std::vector<std::string>& notes);

/// Adds up spies on the facets slot. Stored facets that the table lacks are ignored.
class FacetCounter {
  public:
    void add(const Xapian::ValueCountMatchSpy& spy);
    std::map<std::string, std::vector<FacetCount>> counts();

  private:
    std::map<std::string, std::map<std::string, unsigned>> counts_;
};

}  // namespace fovea
