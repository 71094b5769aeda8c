#pragma once

#include <nlohmann/json_fwd.hpp>

#include "fovea/analysis.h"

namespace fovea::app {

nlohmann::ordered_json box_to_json(const Box& box);
nlohmann::ordered_json pointer_to_json(const Pointer& pointer);

/// The line that `analyze --json` prints.
nlohmann::ordered_json analysis_to_json(const std::string& id, const Analysis& analysis);

}  // namespace fovea::app
