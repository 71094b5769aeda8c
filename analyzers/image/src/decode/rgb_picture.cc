#include "decode/rgb_picture.h"

#include <opencv2/imgproc.hpp>

#include "descriptors/describe_region.h"
#include "fovea/rgb_pictures.h"

namespace fovea {

RgbPicture rgb_picture(const DecodedImage& image, const Box& box) {
    cv::Mat rgb;
    cv::cvtColor(image.pixels(covering_rect(image.to_pixels(box), image.pixels.size())), rgb,
                 cv::COLOR_BGR2RGB);
    return {rgb.cols, rgb.rows, {rgb.datastart, rgb.dataend}};
}

std::vector<RgbPicture> example_pictures(std::string_view image, const std::optional<Box>& box) {
    const DecodedImage decoded = decode_image(image, encoder_side);
    std::vector<RgbPicture> pictures{rgb_picture(decoded, decoded.frame())};
    if (box) pictures.push_back(rgb_picture(decoded, *box));
    return pictures;
}

}  // namespace fovea
