#include <tiffio.h>

#include <cstdio>
#include <memory>
#include <opencv2/imgproc.hpp>

#include "decode/codecs.h"
#include "decode/decode_image.h"
#include "fovea/limits.h"

namespace fovea {
namespace {

struct Source {
    std::string_view bytes;
    toff_t position = 0;
    char first_error[256] = "";
};

tmsize_t read_source(thandle_t handle, void* to, tmsize_t size) {
    Source& source = *static_cast<Source*>(handle);
    if (source.position >= source.bytes.size()) return 0;
    const size_t taken = source.bytes.copy(static_cast<char*>(to), size, source.position);
    source.position += taken;
    return static_cast<tmsize_t>(taken);
}

toff_t source_size(thandle_t handle) {
    return static_cast<Source*>(handle)->bytes.size();
}

toff_t seek_source(thandle_t handle, toff_t offset, int whence) {
    toff_t& position = static_cast<Source*>(handle)->position;
    position = offset + (whence == SEEK_CUR ? position : whence == SEEK_END ? source_size(handle) : 0);
    return position;
}

int keep_first_error(TIFF*, void* handle, const char*, const char* format, va_list arguments) {
    Source& source = *static_cast<Source*>(handle);
    if (source.first_error[0] == 0)
        std::vsnprintf(source.first_error, sizeof source.first_error, format, arguments);
    return 1;
}

TIFF* open_source(Source& source) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    // One strip may hold the whole of the largest image, in four 16-bit channels.
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), 8 * limits::image_pixels);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_first_error, &source);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    return TIFFClientOpenExt(
        "image", "rm", &source, read_source, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; },
        seek_source, [](thandle_t) { return 0; }, source_size, nullptr, nullptr, options.get());
}

}  // namespace

CodecImage decode_tiff(std::string_view bytes, int longer_side) {
    Source source{bytes};
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(open_source(source), TIFFClose);
    if (!tiff) throw_damaged("TIFF", source.first_error);
    std::uint32_t width = 0, height = 0;
    std::uint16_t orientation = ORIENTATION_TOPLEFT;
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(tiff.get(), TIFFTAG_ORIENTATION, &orientation);
    CodecImage image{.size = checked_size(width, height), .orientation = orientation};

    // Asking for the file's own orientation leaves the rows as stored: libtiff can flip but not transpose.
    cv::Mat rgba(image.size, CV_8UC4);
    source.first_error[0] = 0;
    if (TIFFReadRGBAImageOriented(tiff.get(), width, height, rgba.ptr<std::uint32_t>(), orientation, 1) ==
        0) {
        throw_damaged("TIFF", source.first_error);
    }
    rgba = resample(rgba, fit_within(image.size, longer_side));

    // libtiff multiplies by alpha, except in grey images whose channels are interleaved.
    std::uint16_t samples = 0, planes = 0, extras = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_SAMPLESPERPIXEL, &samples);
    TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_PLANARCONFIG, &planes);
    TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    if (samples == 2 && planes == PLANARCONFIG_CONTIG && extras == 1 && kinds[0] == EXTRASAMPLE_UNASSALPHA) {
        image.pixels = over_white(rgba);
        return image;
    }
    cv::Mat alpha, page;
    cv::extractChannel(rgba, alpha, 3);
    cv::cvtColor(~alpha, page, cv::COLOR_GRAY2BGR);
    cv::cvtColor(rgba, image.pixels, cv::COLOR_RGBA2BGR);
    image.pixels += page;
    return image;
}

}  // namespace fovea
