#pragma once

#include <nlohmann/json_fwd.hpp>

#include "fovea/search_result.h"

namespace fovea::app {

/// The object that `search --json` prints.
nlohmann::ordered_json result_to_json(const SearchResult& result);

/// Bytes that are not UTF-8, as a query may hold, become U+FFFD.
std::string dump_json(const nlohmann::ordered_json& json);

}  // namespace fovea::app
