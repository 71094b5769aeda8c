#pragma once

#include "command.h"
#include "fovea/index_figures.h"

namespace fovea::app {

/// Runs index_figures with refusals, a progress bar and a summary on standard error, and stops it cleanly on
/// Ctrl-C.
Status index_on_console(const std::string& index, const std::vector<std::string>& inputs,
                        IndexOptions options);

}  // namespace fovea::app
