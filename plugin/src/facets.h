#pragma once

#include "fovea/schema.h"
#include "fovea/search_request.h"
#include "fovea/search_result.h"

namespace fovea {

/// Adds the terms that filters match, and one value that holds every facet, so one stock spy counts them all.
void add_facets(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                const Schema& schema);

std::string facet_term(const Schema& schema, std::string_view name, std::string_view value);
std::string has_image_term(const Schema& schema);

bool is_filter_name(std::string_view name);

/// Has no weight. Throws RequestError for an unknown name or value.
Xapian::Query filter_query(const Xapian::Database& database, const Schema& schema, const std::string& name,
                           const std::string& value);

/// From a spy on the facets slot.
std::map<std::string, std::vector<FacetCount>> count_facets(const Xapian::ValueCountMatchSpy& spy);

}  // namespace fovea
