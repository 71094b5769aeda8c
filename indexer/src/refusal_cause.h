#pragma once

#include <fmt/format.h>

#include "fovea/index_layout.h"

namespace fovea {

/// Why a figure was refused, with its id and its image's path.
inline std::string cause_of(const Figure& figure, std::string_view problem) {
    const bool names_image = problem.find(figure.image) != std::string_view::npos;
    return fmt::format("{}: {}{}", figure.id.substr(0, index_format::longest_id),
                       names_image ? "" : figure.image + ": ", problem);
}

}  // namespace fovea
