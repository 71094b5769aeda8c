#pragma once

#include <filesystem>
#include <optional>

#include "fovea/search_request.h"

namespace fovea::app {

/// Describes an image as the request's descriptor needs, and adds it to the examples. Throws RequestError,
/// naming the file.
void add_example_file(SearchRequest& request, const std::filesystem::path& image,
                      const std::optional<Box>& box);

}  // namespace fovea::app
