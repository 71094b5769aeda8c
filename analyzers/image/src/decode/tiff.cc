#include <fmt/format.h>
#include <tiffio.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "decode/codecs.h"
#include "decode/samples.h"
#include "fovea/error.h"
#include "fovea/limits.h"

namespace fovea {
namespace {

/// A row or a tile may hold the whole of the largest image, in four 16-bit channels.
constexpr std::uint64_t most_block_bytes = 8 * limits::image_pixels;
/// The largest image in four 64-bit channels. This bounds the time that overhanging tiles or unused channels
/// take.
constexpr std::uint64_t most_unpacked_bytes = 32 * limits::image_pixels;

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

// Without a mapping, libtiff 4.5 refuses uncompressed tiles whose size is no multiple of 1,024 bytes.
int map_source(thandle_t handle, void** base, toff_t* size) {
    *base = const_cast<char*>(static_cast<Source*>(handle)->bytes.data());
    *size = source_size(handle);
    return 1;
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
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), most_block_bytes);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_first_error, &source);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    return TIFFClientOpenExt(
        "image", "r", &source, read_source, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; },
        seek_source, [](thandle_t) { return 0; }, source_size, map_source, [](thandle_t, void*, toff_t) {},
        options.get());
}

template <class Value = std::uint16_t>
Value field(TIFF* tiff, ttag_t tag, Value otherwise = 0) {
    TIFFGetFieldDefaulted(tiff, tag, &otherwise);
    return otherwise;
}

[[noreturn]] void throw_unsupported(std::string_view what) {
    throw Error(fmt::format("the TIFF image has {}, which cannot be read", what));
}

std::vector<cv::Vec3b> palette_of(TIFF* tiff, int bits) {
    const std::uint16_t *red = nullptr, *green = nullptr, *blue = nullptr;
    if (bits > 16 || TIFFGetField(tiff, TIFFTAG_COLORMAP, &red, &green, &blue) == 0)
        throw_damaged("TIFF", "it has no palette");
    std::vector<cv::Vec3b> palette(size_t{1} << bits);
    // Entries should have 16 bits, but some writers give them 8.
    int shift = 0;
    for (size_t i = 0; i < palette.size(); ++i) shift = (red[i] | green[i] | blue[i]) > 255 ? 8 : shift;
    for (size_t i = 0; i < palette.size(); ++i)
        palette[i] = cv::Vec3i(red[i] >> shift, green[i] >> shift, blue[i] >> shift);
    return palette;
}

/// Nothing for what is left to libtiff's RGBA reader: YCbCr, L*a*b*, and codecs that cannot give single rows.
std::optional<SampleLayout> layout_of(TIFF* tiff) {
    using enum SampleLayout::Colours;
    using enum SampleLayout::Number;
    const int compression = field(tiff, TIFFTAG_COMPRESSION), channels = field(tiff, TIFFTAG_SAMPLESPERPIXEL);
    if (compression == COMPRESSION_OJPEG || compression == COMPRESSION_JBIG) return {};
    SampleLayout layout{.bits = field(tiff, TIFFTAG_BITSPERSAMPLE)};
    switch (field<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC,
                                 channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB)) {
        case PHOTOMETRIC_MINISBLACK:
            layout.colours = grey;
            break;
        case PHOTOMETRIC_MINISWHITE:
            layout.colours = inverted_grey;
            break;
        case PHOTOMETRIC_PALETTE:
            layout.colours = palette;
            break;
        case PHOTOMETRIC_RGB:
            layout.colours = rgb;
            break;
        case PHOTOMETRIC_SEPARATED:
            layout.colours = cmyk;
            break;
        default:
            return {};
    }
    if (channels < layout.colour_channels()) throw_unsupported("too few channels for its colours");

    const int format = field(tiff, TIFFTAG_SAMPLEFORMAT), bits = layout.bits;
    if (format > SAMPLEFORMAT_VOID) throw_unsupported("complex samples");
    if (layout.colours == palette) {
        layout.palette = palette_of(tiff, bits);
    } else if (format == SAMPLEFORMAT_INT || format == SAMPLEFORMAT_IEEEFP) {
        layout.number = format == SAMPLEFORMAT_INT ? signed_integer : floating_point;
    }
    if (layout.number == floating_point ? bits != 16 && bits != 32 && bits != 64 : bits < 1 || bits > 32)
        throw_unsupported(fmt::format("{}-bit samples", bits));

    // An extra channel is alpha only if it is tagged so.
    std::uint16_t extras = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    for (int i = 0; i < extras && layout.alpha == SampleLayout::Alpha::none; ++i) {
        layout.alpha_channel = channels - extras + i;
        if (layout.alpha_channel < layout.colour_channels()) continue;
        if (kinds[i] == EXTRASAMPLE_UNASSALPHA) layout.alpha = SampleLayout::Alpha::straight;
        if (kinds[i] == EXTRASAMPLE_ASSOCALPHA) layout.alpha = SampleLayout::Alpha::premultiplied;
    }
    return layout;
}

/// Reads a tile at a time, or else a row at a time, since one strip may hold the whole image.
void read_rows(TIFF* tiff, const Source& source, cv::Size size,
               const std::function<void(const SampleRow&)>& take) {
    const bool tiled = TIFFIsTiled(tiff) != 0;
    const std::int64_t block_width = tiled ? field<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH) : size.width,
                       block_height = tiled ? field<std::uint32_t>(tiff, TIFFTAG_TILELENGTH) : 1;
    const int samples = field(tiff, TIFFTAG_SAMPLESPERPIXEL);
    const int planes = field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? samples : 1;
    const std::uint64_t block_bytes = tiled ? TIFFTileSize64(tiff) : TIFFScanlineSize64(tiff),
                        blocks = tiled ? TIFFNumberOfTiles(tiff) : std::uint64_t(size.height) * planes;
    if (block_bytes == 0 || blocks == 0) throw_damaged("TIFF", source.first_error);
    if (block_bytes > most_block_bytes || blocks > most_unpacked_bytes / block_bytes)
        throw Error("the TIFF image's tiles or channels unpack to more than the largest image allowed");

    // Zeroed, since a codec may fill only part of it, but without touching memory that a false size asks for.
    const std::unique_ptr<uchar, decltype(&std::free)> block(static_cast<uchar*>(std::calloc(block_bytes, 1)),
                                                             std::free);
    if (!block) throw std::bad_alloc();
    const std::uint64_t row_bytes = tiled ? TIFFTileRowSize64(tiff) : block_bytes;
    for (int plane = 0; plane < planes; ++plane) {
        for (std::int64_t y = 0; y < size.height; y += block_height) {
            for (std::int64_t x = 0; x < size.width; x += block_width) {
                const tmsize_t status = tiled ? TIFFReadTile(tiff, block.get(), x, y, 0, plane)
                                              : TIFFReadScanline(tiff, block.get(), y, plane);
                if (status < 0) throw_damaged("TIFF", source.first_error);
                for (int row = 0; row < std::min(block_height, size.height - y); ++row) {
                    take({block.get() + row * row_bytes, int(x), int(y + row),
                          int(std::min(block_width, size.width - x)), 1, plane, samples / planes});
                }
            }
        }
    }
}

cv::Mat read_as_rgba(TIFF* tiff, const Source& source, const CodecImage& image) {
    if (char reason[1024] = ""; TIFFRGBAImageOK(tiff, reason) == 0)
        throw_unsupported(fmt::format("an unusual colour model ({})", reason));
    cv::Mat rgba(image.size, CV_8UC4), bgr;
    // Asking for the file's own orientation leaves the rows as stored: libtiff can flip but not transpose.
    if (TIFFReadRGBAImageOriented(tiff, rgba.cols, rgba.rows, rgba.ptr<std::uint32_t>(), image.orientation,
                                  1) == 0)
        throw_damaged("TIFF", source.first_error);
    cv::cvtColor(rgba, bgr, cv::COLOR_RGBA2BGR);
    return bgr;
}

}  // namespace

CodecImage decode_tiff(std::string_view bytes) {
    Source source{bytes};
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> owner(open_source(source), TIFFClose);
    TIFF* const tiff = owner.get();
    if (tiff == nullptr) throw_damaged("TIFF", source.first_error);
    source.first_error[0] = 0;
    CodecImage image{.size = checked_size(field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH),
                                          field<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH)),
                     .orientation = field(tiff, TIFFTAG_ORIENTATION)};
    if (const int compression = field(tiff, TIFFTAG_COMPRESSION); TIFFIsCODECConfigured(compression) == 0)
        throw_unsupported(fmt::format("compression scheme {}", compression));
    const std::optional<SampleLayout> layout = layout_of(tiff);
    image.pixels =
        layout ? pixels_from_samples(image.size, *layout,
                                     [&](const auto& take) { read_rows(tiff, source, image.size, take); })
               : read_as_rgba(tiff, source, image);
    return image;
}

}  // namespace fovea
