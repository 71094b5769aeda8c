#pragma once

#include "decode/decode_image.h"
#include "fovea/encoder_name.h"

namespace fovea {

/// A model's own filter should do the reducing: a first one to analysis_side changes its vector.
constexpr int encoder_side = 4096;

/// `box` is in pixels of the original.
RgbPicture rgb_picture(const DecodedImage& image, const Box& box);

}  // namespace fovea
