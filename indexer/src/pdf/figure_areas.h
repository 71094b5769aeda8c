#pragma once

#include "pdf/artwork.h"

namespace fovea::pdf {

/// Gives the captions of one sheet the figures beside them. Returns the largest figure that is left over,
/// whose caption may be on another sheet.
std::optional<Box> find_figure_areas(const Sheet& sheet, const Artwork& artwork, std::span<Caption> captions);

}  // namespace fovea::pdf
