#include <png.h>
#include <tiffio.h>

#include <cmath>

#include "decode/decode_image.h"
#include "fovea/bytes.h"
#include "support/files.h"
#include "test_pictures.h"

using namespace fovea;
using namespace fovea::test;

namespace {

/// The greatest difference of any pixel from `expected`, which is grey or RGB.
double worst_error(const std::string& bytes, const cv::Mat& expected) {
    cv::Mat bgr;
    cv::cvtColor(expected, bgr, expected.channels() == 1 ? cv::COLOR_GRAY2BGR : cv::COLOR_RGB2BGR);
    return cv::norm(decode_image(bytes).pixels, bgr, cv::NORM_INF);
}

cv::Mat scaled(const cv::Mat& pixels, int depth, double gain, double offset = 0) {
    cv::Mat result;
    pixels.convertTo(result, depth, gain, offset);
    return result;
}

cv::Mat merged(const std::vector<cv::Mat>& parts) {
    cv::Mat result;
    cv::merge(parts, result);
    return result;
}

struct TiffOptions {
    int photometric = -1;  ///< By the number of channels.
    int tile = 0, compression = COMPRESSION_NONE;
    bool planes = false, big_endian = false;
    int bits = 0;  ///< Packs 16-bit samples into so many.
    std::vector<std::uint16_t> extras, palette;
};

std::vector<uchar> block_bytes(const cv::Mat& block, int bits) {
    if (bits == 0) return {block.datastart, block.dataend};
    std::vector<uchar> bytes;
    for (int y = 0; y < block.rows; ++y) {
        for (int bit = 0; bit < block.cols * block.channels() * bits; ++bit) {
            if (bit % 8 == 0) bytes.push_back(0);
            bytes.back() |= (block.ptr<ushort>(y)[bit / bits] >> (bits - 1 - bit % bits) & 1)
                            << (7 - bit % 8);
        }
    }
    return bytes;
}

std::string tiff_file(const cv::Mat& samples, TiffOptions options = {}) {
    const ScratchFolder folder;
    TIFF* tiff = TIFFOpen((folder / "a.tif").c_str(), options.big_endian ? "wb" : "wl");
    const int depth = samples.depth(), strip = 16;
    const int format = depth >= CV_32F                                        ? SAMPLEFORMAT_IEEEFP
                       : depth == CV_8S || depth == CV_16S || depth == CV_32S ? SAMPLEFORMAT_INT
                                                                              : SAMPLEFORMAT_UINT;
    if (options.photometric < 0)
        options.photometric = samples.channels() < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, samples.cols);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, samples.rows);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, options.bits > 0 ? options.bits : 8 * int(samples.elemSize1()));
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, samples.channels());
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, format);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, options.photometric);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, options.compression);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, options.planes ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    if (options.photometric == PHOTOMETRIC_YCBCR)
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    if (!options.extras.empty())
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, int(options.extras.size()), options.extras.data());
    if (const size_t count = options.palette.size() / 3)
        TIFFSetField(tiff, TIFFTAG_COLORMAP, &options.palette[0], &options.palette[count],
                     &options.palette[2 * count]);
    const bool tiled = options.tile > 0;
    if (tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, options.tile);
    TIFFSetField(tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, tiled ? options.tile : strip);

    std::vector<cv::Mat> planes{samples};
    if (options.planes) {
        planes.clear();
        cv::split(samples, planes);
    }
    const cv::Size step = tiled ? cv::Size(options.tile, options.tile) : cv::Size(samples.cols, strip);
    int number = 0;
    for (const cv::Mat& plane : planes) {
        for (int y = 0; y < plane.rows; y += step.height) {
            for (int x = 0; x < plane.cols; x += step.width) {
                const cv::Mat part = plane(cv::Rect({x, y}, step) & cv::Rect({}, plane.size()));
                const cv::Mat block = cv::Mat::zeros(tiled ? step : part.size(), plane.type());
                part.copyTo(block(cv::Rect({}, part.size())));
                std::vector<uchar> bytes = block_bytes(block, options.bits);
                const auto write = tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
                BOOST_REQUIRE(write(tiff, number++, bytes.data(), std::ssize(bytes)) > 0);
            }
        }
    }
    TIFFClose(tiff);
    return read_file(folder / "a.tif");
}

std::string png_file(const cv::Mat& samples, bool interlaced = false, double gamma = 0) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp writer, png_bytep data, size_t size) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + size);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp) {});
    constexpr std::array types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                               PNG_COLOR_TYPE_RGBA};
    png_set_IHDR(png, info, samples.cols, samples.rows, 8 * int(samples.elemSize1()),
                 types.at(samples.channels() - 1), int(interlaced), 0, 0);
    if (gamma > 0) png_set_gAMA(png, info, gamma);
    std::vector<png_bytep> rows(samples.rows);
    for (int y = 0; y < samples.rows; ++y) rows[y] = const_cast<uchar*>(samples.ptr(y));
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_SWAP_ENDIAN, nullptr);
    png_destroy_write_struct(&png, &info);
    return bytes;
}

/// Both run from 0 to 255. Their size is no multiple of a tile's.
struct Pictures {
    Pictures() {
        cv::normalize(blotches({101, 67}, 1), rgb, 0, 255, cv::NORM_MINMAX);
        cv::extractChannel(rgb, grey, 0);
        cv::normalize(grey, grey, 0, 255, cv::NORM_MINMAX);
    }
    cv::Mat rgb, grey;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(deep_samples, Pictures)

BOOST_AUTO_TEST_CASE(fewer_bits_than_the_samples_hold_fill_the_range) {
    for (const int bits : {8, 10, 11, 12, 14, 16}) {
        for (const cv::Mat& plain : {grey, rgb}) {
            const cv::Mat deep = scaled(plain, CV_16U, ((1 << bits) - 1) / 255.0);
            BOOST_TEST(worst_error(png_file(deep), plain) == 0, bits);
            BOOST_TEST(worst_error(tiff_file(deep), plain) == 0, bits);
            if (bits < 16) BOOST_TEST(worst_error(tiff_file(deep, {.bits = bits}), plain) == 0, bits);
        }
    }
    cv::Mat lettered = scaled(grey, CV_16U, 4095 / 255.0);
    lettered.row(3) = 65535;
    grey.row(3) = 255;
    BOOST_TEST(worst_error(png_file(lettered), grey) == 0);
}

BOOST_AUTO_TEST_CASE(a_dark_or_pale_picture_that_was_widened_stays_so) {
    for (const cv::Mat& plain : {cv::Mat(grey / 12), cv::Mat(grey / 12 + 220)}) {
        BOOST_TEST(worst_error(png_file(scaled(plain, CV_16U, 257)), plain) == 0);
        BOOST_TEST(worst_error(tiff_file(scaled(plain, CV_16U, 256)), plain) <= 1);
    }
}

BOOST_AUTO_TEST_CASE(signed_offset_and_floating_samples_are_windowed) {
    const std::vector<std::tuple<int, double, double>> forms{
        {CV_8S, 1, -128},    {CV_16S, 8, -1000},     {CV_16S, 16, 0},        {CV_16U, 8, 31768},
        {CV_32S, 4e6, -5e8}, {CV_16F, 1 / 255.0, 0}, {CV_32F, 1 / 255.0, 0}, {CV_32F, 1, 0},
        {CV_32F, 0.037, 0},  {CV_32F, 1e-7, 0},      {CV_64F, 7.3, -1000}};
    for (const auto& [depth, gain, offset] : forms) {
        for (const bool big_endian : {false, true}) {
            const std::string file = tiff_file(scaled(grey, depth, gain, offset), {.big_endian = big_endian});
            BOOST_TEST(worst_error(file, grey) <= 1, "depth " << depth << ", gain " << gain);
        }
    }
    cv::Mat1f holed = scaled(grey, CV_32F, 3.5, -200);
    holed(0, 0) = NAN, holed(0, 1) = -INFINITY, holed(0, 2) = -3.4e38F, holed(0, 3) = INFINITY;
    cv::Mat1b({1, 4}, {0, 0, 0, 255}).copyTo(grey(cv::Rect(0, 0, 4, 1)));
    BOOST_TEST(worst_error(tiff_file(holed), grey) <= 1);
    BOOST_TEST(worst_error(tiff_file(cv::Mat1f(4, 4, NAN)), cv::Mat1b::zeros(4, 4)) == 0);
}

BOOST_AUTO_TEST_CASE(tiles_planes_and_compression_change_no_pixel) {
    for (const cv::Mat& plain : {grey, rgb}) {
        for (const cv::Mat& samples : {plain, scaled(plain, CV_16U, 257), scaled(plain, CV_32F, 1 / 255.0)}) {
            for (int i = 0; i < 12; ++i) {
                const TiffOptions options{.tile = std::array{0, 16, 240}[i % 3],
                                          .compression = i % 2 == 0 ? COMPRESSION_NONE : COMPRESSION_LZW,
                                          .planes = i >= 6};
                BOOST_TEST(worst_error(tiff_file(samples, options), plain) == 0, "layout " << i);
            }
        }
    }
    for (const int photometric : {PHOTOMETRIC_RGB, PHOTOMETRIC_YCBCR}) {
        const std::string file =
            tiff_file(rgb, {.photometric = photometric, .compression = COMPRESSION_JPEG});
        BOOST_TEST(worst_error(file, rgb) < 50);
    }
}

BOOST_AUTO_TEST_CASE(palettes_inks_and_inverted_greys_give_their_colours) {
    for (const int bits : {4, 12}) {
        TiffOptions options{.photometric = PHOTOMETRIC_PALETTE, .tile = 16, .bits = bits};
        options.palette.resize(3 << bits);
        for (int i = 0; i < 16; ++i) options.palette[i] = 17 * 257 * i;
        const cv::Mat indices = scaled(grey, CV_16U, 1 / 17.0), none = grey * 0;
        BOOST_TEST(
            worst_error(tiff_file(indices, options), merged({scaled(indices, CV_8U, 17), none, none})) == 0);
    }
    const cv::Mat pale = rgb / 4 + cv::Scalar::all(190), black(rgb.size(), CV_8U, 51);
    const cv::Mat inks = scaled(merged({~pale, black}), CV_16U, 256.9);
    BOOST_TEST(worst_error(tiff_file(inks, {.photometric = PHOTOMETRIC_SEPARATED}), pale * 0.8) <= 1);
    TiffOptions inverted{.photometric = PHOTOMETRIC_MINISWHITE};
    BOOST_TEST(worst_error(tiff_file(scaled(~grey, CV_16U, 4095 / 255.0), inverted), grey) == 0);
    inverted.bits = 1;
    inverted.compression = COMPRESSION_CCITTFAX4;
    BOOST_TEST(worst_error(tiff_file(scaled(grey < 128, CV_16U, 1 / 255.0), inverted), grey >= 128) == 0);
}

BOOST_AUTO_TEST_CASE(only_a_channel_tagged_as_alpha_is_alpha) {
    const cv::Mat zero = grey * 0, alpha = zero + 102;
    for (const cv::Mat& plain : {grey, rgb}) {
        const cv::Mat faded = plain * 0.4 + cv::Scalar::all(153);
        for (const bool planes : {false, true}) {
            const auto error = [&](const std::vector<cv::Mat>& channels,
                                   const std::vector<std::uint16_t>& extras, const cv::Mat& expected) {
                return worst_error(
                    tiff_file(merged(channels), {.photometric = plain.channels() == 1 ? PHOTOMETRIC_MINISBLACK
                                                                                      : PHOTOMETRIC_RGB,
                                                 .planes = planes,
                                                 .extras = extras}),
                    expected);
            };
            BOOST_TEST(error({plain, zero}, {EXTRASAMPLE_UNSPECIFIED}, plain) == 0);
            BOOST_TEST(
                error({plain, zero, alpha}, {EXTRASAMPLE_UNSPECIFIED, EXTRASAMPLE_UNASSALPHA}, faded) <= 1);
            BOOST_TEST(error({plain * 0.4, alpha}, {EXTRASAMPLE_ASSOCALPHA}, faded) <= 1);
        }
        BOOST_TEST(worst_error(png_file(scaled(merged({plain, alpha}), CV_16U, 257)), faded) <= 1);
    }
}

BOOST_AUTO_TEST_CASE(interlacing_and_gamma_change_no_pixel) {
    for (const cv::Mat& plain : {grey, rgb, rgb(cv::Rect(0, 0, 1, 3)), grey(cv::Rect(0, 0, 3, 1))}) {
        for (const cv::Mat& samples : {plain, scaled(plain, CV_16U, 257)}) {
            BOOST_TEST(worst_error(png_file(samples, true), plain) == 0);
            BOOST_TEST(worst_error(png_file(samples, false, 1.0), plain) == 0);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_jpeg_may_lack_its_end_marker_but_no_pixels) {
    for (const std::vector<int>& options :
         {std::vector<int>{}, {cv::IMWRITE_JPEG_PROGRESSIVE, 1}, {cv::IMWRITE_JPEG_RST_INTERVAL, 2}}) {
        const std::string file = encoded(rgb(cv::Rect(0, 0, 48, 32)), ".jpg", options);
        for (const size_t lost : {1, 2}) {
            BOOST_TEST(cv::norm(decode_image(file.substr(0, file.size() - lost)).pixels,
                                decode_image(file).pixels) == 0);
        }
        for (size_t size = 3; size < file.size() - 3; ++size)
            CHECK_REFUSED(decode_image(file.substr(0, size)), "truncated");
    }
}

BOOST_AUTO_TEST_CASE(limits_and_damage_are_named) {
    const cv::Mat deep = scaled(rgb, CV_16U, 16);
    const std::string tiled = tiff_file(deep, {.tile = 240});
    // Rewrites the value of a tag of type SHORT.
    const auto with = [](std::string file, int tag, int value) {
        const size_t entry = file.rfind(std::string{char(tag), char(tag >> 8), 3, 0, 1, 0, 0, 0});
        return file.replace(entry + 8, 2, {char(value), char(value >> 8)});
    };
    CHECK_REFUSED(decode_image(with(with(tiled, TIFFTAG_TILEWIDTH, 65520), TIFFTAG_TILELENGTH, 65520)),
                  "unpack to more");
    CHECK_REFUSED(decode_image(with(with(tiff_file(deep, {.tile = 240, .compression = COMPRESSION_LZW}),
                                         TIFFTAG_IMAGEWIDTH, 20000),
                                    TIFFTAG_IMAGELENGTH, 20000)),
                  "over the limit");
    CHECK_REFUSED(decode_image(with(tiled, TIFFTAG_COMPRESSION, 34712)), "compression scheme 34712");
    const std::string interlaced = png_file(deep, true);
    CHECK_REFUSED(decode_image(interlaced.substr(0, interlaced.size() * 0.9)), "truncated");

    cv::RNG random(3);
    const std::string file = tiff_file(deep, {.tile = 32, .planes = true, .bits = 12});
    int refused = 0;
    for (int trial = 0; trial < 200; ++trial) {
        std::string damaged = file;
        damaged[file.size() - 1 - random.uniform(0, 450)] ^= 1 << random.uniform(0, 8);
        refused += int(!refusal_of([&] { BOOST_TEST(!decode_image(damaged).pixels.empty()); }).empty());
    }
    BOOST_TEST(refused > 20);
}

BOOST_AUTO_TEST_SUITE_END()
