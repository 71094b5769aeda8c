#pragma once

#include "decode/decode_image.h"
#include "fovea/copies.h"

namespace fovea {

/// A figure of many panels gets more features, and finer ones.
LocalFeatures extract_features(const DecodedImage& image, size_t panels);

/// `pixels` show `frame`, which is in pixels of the original image.
SoughtPicture make_sought_picture(const cv::Mat& pixels, const Box& frame);

}  // namespace fovea
