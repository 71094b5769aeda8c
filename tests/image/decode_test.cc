#include <gif_lib.h>
#include <png.h>
#include <tiffio.h>
#include <turbojpeg.h>

#include <map>

#include "decode/decode_image.h"
#include "fovea/bytes.h"
#include "fovea/image_file.h"
#include "support/files.h"
#include "test_pictures.h"

using namespace fovea;
using namespace fovea::test;
using namespace std::string_literals;

namespace {

double mean_error(const std::string& bytes, cv::Mat expected) {
    if (expected.channels() == 1) cv::cvtColor(expected, expected, cv::COLOR_GRAY2BGR);
    const DecodedImage image = decode_image(bytes);
    BOOST_REQUIRE(image.pixels.size() == expected.size());
    BOOST_REQUIRE(cv::Size(image.width, image.height) == expected.size());
    return cv::norm(image.pixels, expected, cv::NORM_L1) / (3.0 * expected.total());
}

cv::Mat converted(const cv::Mat& pixels, int code) {
    cv::Mat result;
    cv::cvtColor(pixels, result, code);
    return result;
}

std::string tiff_of(const cv::Mat& samples, int photometric, int orientation = 1, bool alpha = false) {
    const ScratchFolder folder;
    TIFF* tiff = TIFFOpen((folder / "a.tif").c_str(), "wb");
    for (const auto& [tag, value] : std::map<int, int>{{TIFFTAG_IMAGEWIDTH, samples.cols},
                                                       {TIFFTAG_IMAGELENGTH, samples.rows},
                                                       {TIFFTAG_BITSPERSAMPLE, 8},
                                                       {TIFFTAG_SAMPLESPERPIXEL, samples.channels()},
                                                       {TIFFTAG_PHOTOMETRIC, photometric},
                                                       {TIFFTAG_ORIENTATION, orientation},
                                                       {TIFFTAG_PLANARCONFIG, 1},
                                                       {TIFFTAG_ROWSPERSTRIP, 7}}) {
        TIFFSetField(tiff, tag, value);
    }
    const std::uint16_t unassociated = EXTRASAMPLE_UNASSALPHA;
    if (alpha) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &unassociated);
    for (int y = 0; y < samples.rows; ++y) TIFFWriteScanline(tiff, const_cast<uchar*>(samples.ptr(y)), y);
    TIFFClose(tiff);
    return read_file(folder / "a.tif");
}

/// With a palette of greys, of which black is transparent.
std::string gif_of(const cv::Mat1b& grey, bool interlaced) {
    const ScratchFolder folder;
    GifFileType* gif = EGifOpenFileName((folder / "a.gif").c_str(), false, nullptr);
    std::vector<GifColorType> colours(256);
    for (int i = 0; i < 256; ++i) colours[i] = {uchar(i), uchar(i), uchar(i)};
    const ColorMapObject palette{256, 8, false, colours.data()};
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, grey.cols, grey.rows, 8, 0, &palette);
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, "\1\0\0\0");
    EGifPutImageDesc(gif, 0, 0, grey.cols, grey.rows, interlaced, nullptr);
    using Passes = std::vector<std::pair<int, int>>;
    for (const auto& [first, step] : interlaced ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
        for (int y = first; y < grey.rows; y += step)
            EGifPutLine(gif, const_cast<uchar*>(grey[y]), grey.cols);
    }
    EGifCloseFile(gif, nullptr);
    return read_file(folder / "a.gif");
}

std::string exif_block(int orientation) {
    return "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + char(orientation) + std::string(7, '\0');
}

std::string turned_jpeg(const cv::Mat& pixels, int orientation) {
    return encoded(pixels, ".jpg").insert(20, "\xFF\xE1\0\x22"s + "Exif\0\0"s + exif_block(orientation));
}

cv::Mat by_opencv(const std::string& bytes) {
    return cv::imdecode(std::vector<uchar>(bytes.begin(), bytes.end()), cv::IMREAD_COLOR);
}

struct Samples {
    cv::Mat colour = blotches({90, 60}, 1), grey = converted(colour, cv::COLOR_BGR2GRAY);
    std::vector<std::string> files{
        encoded(colour, ".jpg"),  encoded(colour, ".jpg", {cv::IMWRITE_JPEG_PROGRESSIVE, 1}),
        encoded(colour),          encoded(colour, ".tif"),
        encoded(colour, ".webp"), gif_of(grey, false)};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(decoding, Samples)

BOOST_AUTO_TEST_CASE(formats_and_depths_give_the_plain_pixels) {
    for (const cv::Mat& plain : {colour, grey}) {
        cv::Mat deep;
        plain.convertTo(deep, CV_16U, 257);
        for (const char* format : {".png", ".tif", ".webp"})
            BOOST_TEST(mean_error(encoded(plain, format), plain) == 0, format);
        for (const char* format : {".png", ".tif"})
            BOOST_TEST(mean_error(encoded(deep, format), plain) < 0.5, format);
        BOOST_TEST(mean_error(encoded(plain, ".jpg"), plain) < 3);
    }
    BOOST_TEST(mean_error(gif_of(grey, false), grey) == 0);
    BOOST_TEST(mean_error(gif_of(grey, true), grey) == 0);
}

BOOST_AUTO_TEST_CASE(a_palette_is_looked_up) {
    cv::Mat3b palette(1, 256);
    cv::RNG(2).fill(palette, cv::RNG::UNIFORM, 0, 256);
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = 90,
                  .height = 60,
                  .format = PNG_FORMAT_BGR_COLORMAP,
                  .colormap_entries = 256};
    std::string bytes(100'000, '\0');
    png_alloc_size_t size = bytes.size();
    BOOST_REQUIRE(png_image_write_to_memory(&png, bytes.data(), &size, 0, grey.data, 0, palette.data));
    cv::Mat expected;
    cv::LUT(converted(grey, cv::COLOR_GRAY2BGR), palette, expected);
    BOOST_TEST(mean_error(bytes.substr(0, size), expected) == 0);
}

BOOST_AUTO_TEST_CASE(inks_become_colours) {
    cv::Mat no_black = converted(colour, cv::COLOR_BGR2RGBA);
    BOOST_TEST(mean_error(tiff_of(~no_black, PHOTOMETRIC_SEPARATED), colour) == 0);
    tjhandle encoder = tjInitCompress();
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    tjCompress2(encoder, no_black.data, 90, 0, 60, TJPF_CMYK, &bytes, &size, TJSAMP_444, 95, 0);
    BOOST_TEST(mean_error({bytes, bytes + size}, colour) < 2);
    tjFree(bytes);
    tjDestroy(encoder);
}

BOOST_AUTO_TEST_CASE(transparency_shows_white_paper) {
    const cv::Mat alpha(grey.size(), CV_8U, 102);
    cv::Mat bgra, grey_alpha;
    cv::merge(std::vector{colour, alpha}, bgra);
    cv::merge(std::vector{grey, alpha}, grey_alpha);
    const cv::Mat expected = colour * 0.4 + cv::Scalar::all(153);
    BOOST_TEST(mean_error(encoded(bgra), expected) < 0.6);
    BOOST_TEST(mean_error(encoded(bgra, ".webp"), expected) < 0.6);
    BOOST_TEST(mean_error(tiff_of(converted(bgra, cv::COLOR_BGRA2RGBA), PHOTOMETRIC_RGB, 1, true), expected) <
               0.6);
    BOOST_TEST(mean_error(tiff_of(grey_alpha, PHOTOMETRIC_MINISBLACK, 1, true), grey * 0.4 + 153) < 0.6);
    BOOST_TEST(mean_error(gif_of(cv::Mat1b::zeros(5, 5), false), cv::Mat1b(5, 5, 255)) == 0);
}

BOOST_AUTO_TEST_CASE(every_orientation_turns_as_opencv_turns_it) {
    for (int orientation = 1; orientation <= 8; ++orientation) {
        BOOST_TEST_CONTEXT("orientation " << orientation) {
            const cv::Mat upright = by_opencv(turned_jpeg(colour, orientation));
            BOOST_TEST(upright.cols == (orientation > 4 ? 60 : 90));
            BOOST_TEST(mean_error(turned_jpeg(colour, orientation), upright) < 0.5);
            BOOST_TEST(mean_error(tiff_of(converted(colour, cv::COLOR_BGR2RGB), PHOTOMETRIC_RGB, orientation),
                                  upright) < 3);
            // The chunk's checksum is wrong, which libpng forgives in a chunk that is not critical.
            BOOST_TEST(mean_error(encoded(colour).insert(
                                      33, "\0\0\0\x1A"s + "eXIf" + exif_block(orientation) + "0000"),
                                  upright) < 3);
            BOOST_TEST(mean_error(encoded(colour, ".webp") + "EXIF\x1A\0\0\0"s + exif_block(orientation),
                                  upright) < 3);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_large_image_is_reduced_and_keeps_its_coordinates) {
    cv::Mat large(1000, 4601, CV_8U, cv::Scalar(0));
    large(cv::Rect(3000, 400, 600, 300)) = 255;
    for (const char* format : {".jpg", ".png", ".tif"}) {
        const DecodedImage image = decode_image(encoded(large, format));
        BOOST_TEST(image.pixels.cols <= analysis_side);
        BOOST_TEST(image.width == 4601);
        const cv::Rect found = cv::boundingRect(converted(image.pixels, cv::COLOR_BGR2GRAY) > 128);
        const Box box =
            image.to_original(Box{float(found.x), float(found.y), float(found.br().x), float(found.br().y)});
        BOOST_TEST(overlap(box, {3000, 400, 3600, 700}) > 0.94F, format);
    }
}

BOOST_AUTO_TEST_CASE(truncation_is_an_error) {
    for (const std::string& file : files) {
        for (const double share : {0.02, 0.3, 0.6, 0.9})
            CHECK_REFUSED(decode_image(file.substr(0, file.size() * share)), "truncated");
    }
    CHECK_REFUSED(decode_image(""), "empty");
    CHECK_REFUSED(decode_image("<html>Not found</html>"), "not a JPEG");
}

BOOST_AUTO_TEST_CASE(stray_bytes_are_forgiven_but_hide_no_truncation) {
    const std::string padded = std::string(files[0]).insert(20, "abc");
    BOOST_TEST(mean_error(padded, colour) < 3);
    CHECK_REFUSED(decode_image(padded.substr(0, padded.size() * 0.8)), "truncated");
}

BOOST_AUTO_TEST_CASE(the_pixel_limit_is_checked_from_the_header) {
    std::string jpeg = files[0], gif = files[5];
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "NNNN");
    gif.replace(6, 4, "NNNN");
    for (const std::string& file : {jpeg, gif})
        CHECK_REFUSED(decode_image(file), "20046 x 20046 pixels, over the limit");
}

BOOST_AUTO_TEST_CASE(damage_gives_pixels_or_an_error) {
    cv::RNG random(5);
    int refused = 0;
    for (const std::string& file : files) {
        for (int trial = 0; trial < 60; ++trial) {
            std::string damaged = file;
            for (int i = 0; i < 3; ++i)
                damaged[random.uniform(0, int(trial % 2 == 0 ? file.size() : 200))] ^=
                    1 << random.uniform(0, 5);
            refused += int(!refusal_of([&] { BOOST_TEST(!decode_image(damaged).pixels.empty()); }).empty());
        }
    }
    BOOST_TEST(refused > 60);
}

BOOST_AUTO_TEST_CASE(what_fovea_writes_opencv_reads) {
    BOOST_TEST(
        cv::norm(by_opencv(encode_png(colour(cv::Rect(3, 3, 40, 30)))), colour(cv::Rect(3, 3, 40, 30))) == 0);
    const ShowableImage shown = showable_image(tiff_of(grey, PHOTOMETRIC_MINISBLACK, 6), 45);
    BOOST_TEST(*image_media_type(shown.bytes) == shown.media_type);
    BOOST_TEST(by_opencv(shown.bytes).size() == cv::Size(30, 45));
    BOOST_TEST(shown.height == 90);
}

BOOST_AUTO_TEST_SUITE_END()
