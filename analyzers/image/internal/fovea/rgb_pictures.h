#pragma once

#include <optional>
#include <string_view>

#include "fovea/encoder_name.h"
#include "fovea/geometry.h"

namespace fovea {

/// What an encoder sees of an example: the whole image, then `box` if there is one. Throws Error as
/// analyze_figure does.
std::vector<RgbPicture> example_pictures(std::string_view image, const std::optional<Box>& box);

}  // namespace fovea
