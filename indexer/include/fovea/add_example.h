#pragma once

#include "fovea/analyze.h"
#include "fovea/search_request.h"

namespace fovea {

/// Describes the bytes of an image file as the request's descriptor needs, adds it to the examples and notes
/// the models used. Throws Error as describe_example does, and RequestError past the limit on examples.
void add_example(SearchRequest& request, std::string_view image, const Selection& selection = {});

}  // namespace fovea
