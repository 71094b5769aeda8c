#pragma once

#include <cstdint>
#include <opencv2/core.hpp>
#include <string_view>

namespace fovea {

/// What a codec gives, before it is turned upright.
struct CodecImage {
    cv::Mat pixels;       ///< 8-bit grey or BGR, at full size or already somewhat reduced.
    cv::Size size;        ///< As the header states it.
    int orientation = 1;  ///< TIFF and Exif tag 274.
};

CodecImage decode_jpeg(std::string_view bytes, int longer_side);
CodecImage decode_png(std::string_view bytes);
CodecImage decode_tiff(std::string_view bytes);
CodecImage decode_gif(std::string_view bytes);
CodecImage decode_webp(std::string_view bytes);
CodecImage decode_jpeg_2000(std::string_view bytes, int longer_side);
CodecImage decode_bmp(std::string_view bytes);

/// The data of the first chunk of that type, or nothing.
std::string_view png_chunk(std::string_view bytes, std::string_view type);

/// Throws Error unless a header's size is within the limits.
cv::Size checked_size(std::uint64_t width, std::uint64_t height);

[[noreturn]] void throw_damaged(std::string_view format, std::string_view cause);

/// The orientation in a JPEG file or an Exif block; 1 if there is none.
int exif_orientation(std::string_view bytes);

/// BGR from BGRA, as it looks on a white page.
cv::Mat over_white(const cv::Mat& bgra);

inline const unsigned char* as_unsigned(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

}  // namespace fovea
