#pragma once

#include "fovea/copies.h"

namespace fovea {

/// The likeliest maps from the figure's pixels to the picture's, the best first. There are several where
/// panels have been rearranged or look alike.
std::vector<Affine> place_figure(const SoughtPicture& picture, const Analysis& figure);

}  // namespace fovea
