#include <png.h>

#include <memory>

#include "decode/codecs.h"
#include "decode/decode_image.h"
#include "fovea/error.h"

namespace fovea {
namespace {

/// libpng's simplified reader does not hand out chunks.
std::string_view exif_chunk(std::string_view bytes) {
    for (size_t at = 8; at + 12 <= bytes.size();) {
        const size_t length = png_get_uint_32(as_unsigned(bytes) + at);
        if (bytes.substr(at + 4, 4) == "eXIf") return bytes.substr(at + 8, length);
        at += length + 12;
    }
    return {};
}

}  // namespace

CodecImage decode_png(std::string_view bytes) {
    png_image png{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&png, png_image_free);
    if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0)
        throw_damaged("PNG", png.message);
    CodecImage image{.size = checked_size(png.width, png.height),
                     .orientation = exif_orientation(exif_chunk(bytes))};

    const bool alpha = (png.format & PNG_FORMAT_FLAG_ALPHA) != 0,
               colour = (png.format & PNG_FORMAT_FLAG_COLOR) != 0;
    png.format = alpha ? PNG_FORMAT_BGRA : colour ? PNG_FORMAT_BGR : PNG_FORMAT_GRAY;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    image.pixels.create(image.size, CV_8UC(PNG_IMAGE_PIXEL_CHANNELS(png.format)));
    if (png_image_finish_read(&png, nullptr, image.pixels.data, 0, nullptr) == 0)
        throw_damaged("PNG", png.message);
    if (alpha) image.pixels = over_white(image.pixels);
    return image;
}

std::string encode_png(const cv::Mat& pixels) {
    png_image png{.version = PNG_IMAGE_VERSION};
    png.width = pixels.cols;
    png.height = pixels.rows;
    png.format = pixels.channels() == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_BGR;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels.data, pixels.step, nullptr) == 0) {
        throw Error(std::string("cannot write a PNG: ") + png.message);
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace fovea
