#pragma once

#include "figure_view.h"

namespace fovea {

/// Throws Error, which says what is wrong with it.
void require_valid(const Selection& selection, const DecodedImage& image);

/// The polygon, the segments or the box's foreground, over the figure's pixels. Empty for a plain box.
cv::Mat1b selected_pixels(FigureView& view, const Selection& selection);

}  // namespace fovea
