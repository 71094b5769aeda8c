#pragma once

#include "decode/decode_image.h"
#include "fovea/encoder_name.h"

namespace fovea {

/// `box` is in pixels of the original.
RgbPicture rgb_picture(const DecodedImage& image, const Box& box);

}  // namespace fovea
