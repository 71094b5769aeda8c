#pragma once

#include <string>
#include <string_view>

#include "fovea/analysis.h"

namespace fovea {

/// A PNG of the figure with its panels, pointers, their regions and its letters drawn on it.
/// Throws Error as analyze_figure does.
std::string draw_analysis_png(std::string_view image, const Analysis& analysis);

/// The ultrametric contour map of the hierarchy that analysis finds, as a grey PNG of (2h + 1) x (2w + 1):
/// odd rows and columns are the image's pixels, and the cells between them hold boundary strength.
/// The edges of panels have full strength. Throws Error as analyze_figure does.
std::string contour_map_png(std::string_view image);

}  // namespace fovea
