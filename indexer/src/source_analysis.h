#pragma once

#include <fmt/core.h>

#include "fovea/analyze.h"
#include "fovea/index_format.h"
#include "fovea/read_figures.h"

namespace fovea {

inline Analysis analyze_source(const SourceFigure& source, const Figure& text,
                               const AnalysisOptions& options) {
    const std::optional<std::string> image =
        source.load_image ? std::optional(source.load_image()) : std::nullopt;
    return analyze_figure(text, image, options);
}

/// Why a figure was refused, with its id and its image's path.
inline std::string cause_of(const Figure& figure, const std::exception& error) {
    const bool names_image = std::string_view(error.what()).find(figure.image) != std::string_view::npos;
    return fmt::format("{}: {}{}", figure.id.substr(0, index_format::longest_id),
                       names_image ? "" : figure.image + ": ", error.what());
}

}  // namespace fovea
