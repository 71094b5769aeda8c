#include "decode/decode_image.h"

#include <fmt/format.h>
#include <libexif/exif-data.h>

#include <memory>
#include <mutex>
#include <opencv2/imgproc.hpp>

#include "decode/codecs.h"
#include "fovea/drawn_picture.h"
#include "fovea/error.h"
#include "fovea/image_file.h"
#include "fovea/limits.h"
#include "fovea/pdf_file.h"
#include "fovea/plain_text.h"

namespace fovea {
namespace {

using namespace std::string_view_literals;

CodecImage decode_stored(std::string_view bytes, int longer_side) {
    if (bytes.empty()) throw Error("the image file is empty");
    if (bytes.size() > limits::image_bytes) {
        throw Error(fmt::format("the image is over the limit of {} MB", limits::image_bytes / 1'000'000));
    }
    const auto type = image_media_type(bytes);
    if (type == "image/jpeg") return decode_jpeg(bytes, longer_side);
    if (type == "image/png") return decode_png(bytes);
    if (type == "image/tiff") return decode_tiff(bytes);
    if (type == "image/gif") return decode_gif(bytes);
    if (type == "image/webp") return decode_webp(bytes);
    if (type == "image/jp2") return decode_jpeg_2000(bytes, longer_side);
    if (type == "image/bmp") return decode_bmp(bytes);
    if (needs_drawing(bytes)) return decode_png(draw_graphic(bytes));
    throw Error("not a JPEG, PNG, TIFF, GIF, WebP, JPEG 2000, BMP, SVG or PDF image");
}

/// Whether its first element is <svg>.
bool is_svg(std::string_view bytes) {
    bytes = trimmed(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0, 1 << 16));
    if (!bytes.starts_with('<')) return false;
    for (size_t at = 0; (at = bytes.find('<', at)) != std::string_view::npos; ++at) {
        const std::string_view tag = bytes.substr(at + 1);
        if (tag.starts_with("!--")) at = std::min(bytes.find("-->", at), bytes.size());
        if (!tag.starts_with('!') && !tag.starts_with('?')) return tag.starts_with("svg");
    }
    return false;
}

/// Halves until a side is less than `ratio` times that of `size`. An odd last row or column is dropped.
cv::Mat halved_towards(cv::Mat pixels, cv::Size size, int ratio) {
    while (pixels.cols >= ratio * size.width && pixels.rows >= ratio * size.height) {
        cv::Mat half;
        cv::resize(pixels(cv::Rect({}, pixels.size() / 2 * 2)), half, pixels.size() / 2, 0, 0,
                   cv::INTER_AREA);
        pixels = half;
    }
    return pixels;
}

/// Orientations 1 to 4 are as stored, mirrored, half-turned and flipped; 5 to 8 are those after a transpose.
void turn_upright(CodecImage& image) {
    if (image.orientation < 2 || image.orientation > 8) return;
    if (image.orientation > 4) {
        image.pixels = image.pixels.t();
        std::swap(image.size.width, image.size.height);
    }
    constexpr int flip_codes[] = {1, -1, 0};
    const int flip = (image.orientation - 1) % 4;
    if (flip > 0) cv::flip(image.pixels, image.pixels, flip_codes[flip - 1]);
}

}  // namespace

cv::Size checked_size(std::uint64_t width, std::uint64_t height) {
    if (width == 0 || height == 0) throw Error("the image has no pixels");
    if (width * height > limits::image_pixels) {
        throw Error(fmt::format("the image is {} x {} pixels, over the limit of {} megapixels", width, height,
                                limits::image_pixels / 1'000'000));
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

void throw_damaged(std::string_view format, std::string_view cause) {
    throw Error(fmt::format("damaged or truncated {} image: {}", format, cause));
}

int exif_orientation(std::string_view bytes) {
    std::string block;
    if (bytes.starts_with("II") || bytes.starts_with("MM")) {
        // PNG and WebP leave out the header that libexif looks for.
        block.append("Exif\0\0"sv).append(bytes);
        bytes = block;
    }
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(exif_data_new(), exif_data_unref);
    if (!exif) throw std::bad_alloc();
    exif_data_unset_option(exif.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(exif.get(), as_unsigned(bytes), bytes.size());
    const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

cv::Mat over_white(const cv::Mat& bgra) {
    cv::Mat bgr(bgra.size(), CV_8UC3);
    for (int y = 0; y < bgra.rows; ++y) {
        const uchar* from = bgra.ptr(y);
        uchar* to = bgr.ptr(y);
        for (int x = 0; x < bgra.cols; ++x, from += 4, to += 3) {
            for (int c = 0; c < 3; ++c) to[c] = 255 - ((255 - from[c]) * from[3] + 127) / 255;
        }
    }
    return bgr;
}

cv::Size fit_within(cv::Size size, int longer_side) {
    const double scale = std::min(1.0, static_cast<double>(longer_side) / std::max(size.width, size.height));
    return {std::max(1, cvRound(size.width * scale)), std::max(1, cvRound(size.height * scale))};
}

// Bilinear steps to the size times a power of two, and then exact halvings, which OpenCV vectorises.
cv::Mat resample(const cv::Mat& pixels, cv::Size size) {
    const auto halvings = [](int from, int to) {
        int count = 0;
        while (from * 2 > (to << count) * 3) ++count;
        return count;
    };
    cv::Mat result = halved_towards(pixels, size, 4);
    int across = halvings(result.cols, size.width), down = halvings(result.rows, size.height);
    while (true) {
        const cv::Size step(size.width << across, size.height << down);
        if (step != result.size()) {
            cv::Mat next;
            cv::resize(result, next, step, 0, 0, cv::INTER_LINEAR);
            result = next;
        }
        if (across == 0 && down == 0) return result;
        across = std::max(0, across - 1);
        down = std::max(0, down - 1);
    }
}

cv::Mat resample_quickly(const cv::Mat& pixels, cv::Size size) {
    const cv::Mat near = halved_towards(pixels, size, 2);
    if (near.cols > 2.5 * size.width || near.rows > 2.5 * size.height) return resample(near, size);
    cv::Mat result;
    cv::resize(near, result, size, 0, 0, cv::INTER_LINEAR);
    return result;
}

DecodedImage decode_image(std::string_view bytes, int longer_side) {
    static std::once_flag once;
    std::call_once(once, [] { cv::setNumThreads(0); });

    CodecImage image = decode_stored(bytes, longer_side);
    image.pixels = resample(image.pixels, fit_within(image.pixels.size(), longer_side));
    turn_upright(image);
    if (image.pixels.channels() == 1) cv::cvtColor(image.pixels, image.pixels, cv::COLOR_GRAY2BGR);
    return {image.pixels, image.size.width, image.size.height};
}

std::optional<std::string_view> image_media_type(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
    if (bytes.starts_with("\x89PNG")) return "image/png";
    if (bytes.starts_with("GIF8")) return "image/gif";
    if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP") return "image/webp";
    for (const std::string_view magic : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv}) {
        if (bytes.starts_with(magic)) return "image/tiff";
    }
    if (bytes.starts_with("\0\0\0\x0CjP  "sv) || bytes.starts_with("\xFF\x4F\xFF\x51")) return "image/jp2";
    if (bytes.starts_with("BM") && bytes.size() >= 18 && bytes.substr(15, 3) == "\0\0\0"sv)
        return "image/bmp";
    if (is_svg(bytes)) return "image/svg+xml";
    if (pdf::is_pdf(bytes)) return "application/pdf";
    return std::nullopt;
}

ShowableImage showable_image(std::string_view bytes, int longer_side) {
    const DecodedImage image = decode_image(bytes, longer_side);
    return {encode_jpeg(image.pixels, 90), "image/jpeg", image.width, image.height};
}

}  // namespace fovea
