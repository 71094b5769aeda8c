#include <fmt/format.h>

#include "decode/decode_image.h"
#include "fovea/analyze.h"
#include "fovea/bytes.h"
#include "fovea/drawn_picture.h"
#include "support/drawn_pdf.h"
#include "support/files.h"
#include "test_pictures.h"
#include "words/read_words.h"
#include "words/typeset_words.h"

using namespace fovea;
using namespace fovea::test;
using namespace std::string_literals;

namespace {

std::string joined_words(const std::vector<Word>& words) {
    std::string text;
    for (const Word& word : words) text += word.text + ' ';
    return text;
}

cv::Vec3b colour_at(const std::string& file, double across, double down) {
    const cv::Mat3b pixels = decode_image(file).pixels;
    return pixels(static_cast<int>(down * pixels.rows), static_cast<int>(across * pixels.cols));
}

std::string written_by_opencv(const char* extension, const cv::Mat& pixels) {
    std::vector<uchar> bytes;
    cv::imencode(extension, pixels, bytes, {cv::IMWRITE_JPEG2000_COMPRESSION_X1000, 1000});
    return {bytes.begin(), bytes.end()};
}

const cv::Vec3b pure_red{0, 0, 255}, pure_blue{255, 0, 0};

}  // namespace

BOOST_AUTO_TEST_SUITE(graphics)

BOOST_AUTO_TEST_CASE(bmp_and_jpeg_2000_give_the_pixels_that_were_written) {
    cv::Mat colour(67, 101, CV_8UC3), grey, grey_as_colour;
    cv::RNG(1).fill(colour, cv::RNG::UNIFORM, 0, 256);
    cv::cvtColor(colour, grey, cv::COLOR_BGR2GRAY);
    cv::cvtColor(grey, grey_as_colour, cv::COLOR_GRAY2BGR);
    for (const char* extension : {".bmp", ".jp2"}) {
        BOOST_TEST_INFO_SCOPE(extension);
        const std::string file = written_by_opencv(extension, colour);
        BOOST_TEST(cv::norm(decode_image(file).pixels, colour) == 0);
        BOOST_TEST(cv::norm(decode_image(written_by_opencv(extension, grey)).pixels, grey_as_colour) == 0);
        for (const size_t size : {size_t{30}, file.size() / 2})
            BOOST_CHECK_THROW(decode_image(file.substr(0, size)), Error);
    }
    cv::Mat3b large(900, 1200, pure_red);
    large.colRange(600, 1200) = pure_blue;
    const DecodedImage reduced = decode_image(written_by_opencv(".jp2", large), 200);
    BOOST_TEST((reduced.width == 1200 && reduced.pixels.size() == cv::Size(200, 150)));
    BOOST_TEST(reduced.pixels.at<cv::Vec3b>(75, 190) == pure_blue);
}

BOOST_AUTO_TEST_CASE(a_bmp_of_runs) {
    ByteWriter file{"BM"};
    for (const std::uint32_t field : {0, 0, 62, 40, 4, 2, 8 << 16 | 1, 1, 0, 0, 0, 2, 0, 0xFF0000, 0x0000FF})
        file.fixed(field);
    // The bottom row is a run of red. The top one is blue, red, blue as they are, and a run of one blue.
    const cv::Mat3b pixels = decode_image(file.bytes + "\4\0\0\0\0\3\1\0\1\0\1\1\0\1"s).pixels;
    const cv::Mat3b expected = (cv::Mat3b(2, 4) << pure_blue, pure_red, pure_blue, pure_blue, pure_red,
                                pure_red, pure_red, pure_red);
    BOOST_TEST(cv::norm(pixels, expected) == 0);
}

BOOST_AUTO_TEST_CASE(a_place_is_drawn_alone_and_upright) {
    const std::string pdf = DrawnPdf()
                                .page()
                                .page()
                                .fill({100, 200, 200, 300}, "1 0 0")
                                .fill({200, 200, 300, 300}, "0 0 1")
                                .bytes();
    const std::string place = draw_pdf_place(pdf, {2, {100, 200, 300, 300}});
    BOOST_TEST((colour_at(place, 0.01, 0.01) == pure_red && colour_at(place, 0.99, 0.99) == pure_blue));
    // Printed upwards, its top is at the left of the page.
    const std::string turned = draw_pdf_place(pdf, {2, {100, 200, 300, 300}, 3});
    BOOST_TEST((colour_at(turned, 0.99, 0.01) == pure_red && colour_at(turned, 0.01, 0.99) == pure_blue));
    BOOST_CHECK_THROW(draw_pdf_place(pdf, {3}), Error);
    BOOST_CHECK_THROW(draw_pdf_place(pdf, {2, {700, 0, 800, 100}}), Error);
}

BOOST_AUTO_TEST_CASE(an_svg_is_drawn_without_the_files_that_it_names) {
    const ScratchFolder folder;
    const std::string other = folder.write("other.png", encode_png(cv::Mat3b(8, 8, pure_blue)));
    const std::string svg = fmt::format(
        R"(<?xml version="1.0"?><!-- <note> --><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">
        <rect width="200" height="100" fill="red"/><image href="file://{}" width="100" height="100"/>
        <text x="110" y="50" font-size="12">Kinase</text></svg>)",
        other);
    BOOST_TEST(colour_at(svg, 0.25, 0.5) == pure_red);
    BOOST_TEST(joined_words(typeset_words_in(draw_graphic(svg))) == "Kinase ");
    BOOST_CHECK_THROW(decode_image(svg.substr(0, 120)), Error);
}

BOOST_AUTO_TEST_CASE(words_come_from_the_pdf_unless_they_cannot_be_seen) {
    DrawnPdf pdf;
    pdf.page().chart({100, 100, 400, 300}).text(130, 160, "Il1rl1 lIlI", 3, DrawnPdf::sans);
    const Analysis analysis = analyze_figure({}, pdf.bytes());
    BOOST_TEST_REQUIRE(joined_words(analysis.words) == "Il1rl1 lIlI ");
    BOOST_TEST(analysis.words[0].box.x0 / analysis.width == 0.1F, boost::test_tools::tolerance(0.1F));

    pdf.text(130, 180, "Covered").fill({125, 168, 180, 186}, "0 0 0");
    pdf.fill({200, 168, 260, 186}, "0 0 0").text(205, 180, "Black");
    pdf.text(130, 200, "Beneath").image({125, 188, 180, 206}, 4, "\0\xFF\0\xFF\xFF\0\xFF\0\0\xFF\0\xFF"s);
    pdf.raw("3 Tr").text(130, 220, "Invisible");
    BOOST_TEST(joined_words(typeset_words_in(draw_graphic(pdf.bytes()))) == "Il1rl1 lIlI ");
}

BOOST_AUTO_TEST_CASE(typeset_words_are_guarded_like_any_others) {
    const auto kept = [](Exposure exposure) {
        std::vector<Word> words;
        add_typeset_words(words, {{"Roe", {10, 10, 40, 20}, 1}, {"liver", {45, 10, 80, 20}, 1}},
                          {{{{0, 0, 100, 100}, exposure}}}, ArticleWords({.caption = "The liver"}));
        return joined_words(words);
    };
    BOOST_TEST(kept(Exposure::drawing) == "Roe liver ");
    BOOST_TEST(kept(Exposure::personal) == "liver ");
    BOOST_TEST(kept(Exposure::scan) == "");
}

BOOST_AUTO_TEST_SUITE_END()
