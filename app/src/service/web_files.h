#pragma once

#include <optional>

#include "service/exchange.h"

namespace fovea::app {

/// The built-in file that is served at a path such as "/fovea.js".
std::optional<Reply> web_file(std::string_view path);

}  // namespace fovea::app
