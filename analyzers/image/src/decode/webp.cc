#include <webp/decode.h>

#include "decode/codecs.h"
#include "fovea/bytes.h"

namespace fovea {
namespace {

std::string_view exif_chunk(std::string_view bytes) {
    for (size_t at = 12; at + 8 <= bytes.size();) {
        const size_t length = ByteReader(bytes.substr(at + 4)).fixed<std::uint32_t>();
        if (bytes.substr(at, 4) == "EXIF") return bytes.substr(at + 8, length);
        at += 8 + length + length % 2;
    }
    return {};
}

}  // namespace

CodecImage decode_webp(std::string_view bytes) {
    WebPBitstreamFeatures header;
    if (WebPGetFeatures(as_unsigned(bytes), bytes.size(), &header) != VP8_STATUS_OK) {
        throw_damaged("WebP", "its header cannot be read");
    }
    if (header.has_animation != 0) throw Error("the image is an animated WebP; save one frame of it");
    CodecImage image{.size = checked_size(header.width, header.height),
                     .orientation = exif_orientation(exif_chunk(bytes))};
    const bool alpha = header.has_alpha != 0;
    cv::Mat& pixels = image.pixels;
    pixels.create(image.size, alpha ? CV_8UC4 : CV_8UC3);
    const auto decode = alpha ? WebPDecodeBGRAInto : WebPDecodeBGRInto;
    if (decode(as_unsigned(bytes), bytes.size(), pixels.data, pixels.step * pixels.rows, pixels.step) ==
        nullptr) {
        throw_damaged("WebP", "its pixels cannot be read");
    }
    if (alpha) pixels = over_white(pixels);
    return image;
}

}  // namespace fovea
