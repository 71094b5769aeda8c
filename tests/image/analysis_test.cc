#include <future>
#include <pugixml.hpp>

#include "decode/decode_image.h"
#include "fovea/analysis_bytes.h"
#include "fovea/analyze.h"
#include "fovea/bytes.h"
#include "fovea/distance.h"
#include "fovea/svg_layer.h"
#include "learning/projection.h"
#include "support/files.h"
#include "test_pictures.h"

using namespace fovea;
using namespace fovea::test;

namespace {

constexpr Box lesion{220, 130, 280, 190};

/// A body on black, with a bright round lesion.
cv::Mat phantom(int scale = 1) {
    cv::Mat pixels(360 * scale, 480 * scale, CV_8U, cv::Scalar(0));
    cv::ellipse(pixels, cv::Point(240, 180) * scale, cv::Size(200, 150) * scale, 0, 0, 360, 90, cv::FILLED);
    cv::circle(pixels, cv::Point(250, 160) * scale, 30 * scale, 190, cv::FILLED);
    return pixels;
}

Box box_in(const char* text) {
    Box box;
    BOOST_REQUIRE(std::sscanf(text, "%f,%f,%f,%f", &box.x0, &box.y0, &box.x1, &box.y1) == 4);
    return box;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(analysis)

BOOST_AUTO_TEST_CASE(the_lesion_and_the_body_are_among_the_regions_at_any_size) {
    for (const int scale : {1, 4}) {
        const Analysis found = analyze_figure({}, encoded(phantom(scale)), {.thumbnail = true});
        const auto has = [&](Box box, bool characteristic) {
            return std::ranges::any_of(found.regions, [&](const Region& region) {
                return overlap(region.box, {box.x0 * scale, box.y0 * scale, box.x1 * scale, box.y1 * scale}) >
                           0.85F &&
                       region.is_characteristic() == characteristic;
            });
        };
        BOOST_TEST(found.width == 480 * scale);
        BOOST_TEST(found.regions.size() <= 24);
        BOOST_TEST(has(lesion, false));
        BOOST_TEST(has({40, 30, 440, 330}, true));
        BOOST_TEST(decode_image(found.thumbnail).width == 384);
    }
}

BOOST_AUTO_TEST_CASE(odd_pictures_are_analysed) {
    for (const cv::Size size : {cv::Size{1, 1}, {1, 3000}, {5000, 2}, {17, 9}, {400, 400}}) {
        for (const cv::Mat& pixels :
             {cv::Mat(size, CV_8U, cv::Scalar(0)), cv::Mat(size, CV_8U, 255), blotches(size, 1)}) {
            const Analysis found = analyze_figure({}, encoded(pixels),
                                                  {.thumbnail = true, .extras = {"cedd", "visual_concepts"}});
            BOOST_TEST(found.panels.size() == 1);
            BOOST_TEST(found.modality[0].probability > 0.1F);
            BOOST_TEST(cosine(found.whole, found.whole) > 0.95F);
            for (const Region& region : found.regions) BOOST_TEST(region.descriptor.shape.area > 0);
            BOOST_TEST(svg_layer(encoded(pixels)).find("nan,") == std::string::npos);
        }
    }
}

BOOST_AUTO_TEST_CASE(threads_agree) {
    const std::string image = encoded(blotches({400, 300}, 7));
    const auto work = [&] {
        return serialise_analysis(analyze_figure({.caption = "Axial CT of the liver."}, image));
    };
    auto first = std::async(std::launch::async, work), second = std::async(std::launch::async, work);
    const std::string expected = work();
    BOOST_TEST((first.get() == expected && second.get() == expected));
}

BOOST_AUTO_TEST_CASE(an_arrow_is_erased_before_describing) {
    cv::Mat marked = phantom();
    cv::line(marked, {130, 160}, {195, 160}, 255, 7);
    cv::fillPoly(marked, std::vector<cv::Point>{{215, 160}, {188, 147}, {188, 173}}, 255);
    const Selection around_it{.box = Box{120, 130, 220, 190}};
    BOOST_TEST(analyze_figure({}, encoded(marked)).pointers.size() == 1);
    BOOST_TEST(describe_example(encoded(marked), around_it).regions[0].bins[31] == 0);
}

BOOST_AUTO_TEST_CASE(every_way_of_choosing_finds_the_lesion) {
    const std::string image = encoded(phantom());
    pugi::xml_document svg;
    BOOST_REQUIRE(svg.load_string(svg_layer(image).c_str()));
    Selection by_segment, by_polygon;
    for (const pugi::xpath_node& path : svg.select_nodes("//g[@data-level='0']/path")) {
        if (intersection(box_in(path.node().attribute("data-box").value()), {215, 125, 285, 195}) ==
            box_in(path.node().attribute("data-box").value())) {
            by_segment.segments.push_back(path.node().attribute("data-id").as_int());
        }
    }
    for (int i = 0; i < 24; ++i)
        by_polygon.polygon.push_back(
            {float(250 + 30 * std::cos(i * CV_PI / 12)), float(160 + 30 * std::sin(i * CV_PI / 12))});
    const Descriptor boxed = describe_example(image, {.box = lesion}).regions.at(0);
    for (const Selection& selection :
         {by_segment, by_polygon, Selection{.box = Box{200, 110, 310, 205}, .foreground = true}}) {
        const Descriptor found = describe_example(image, selection).regions.at(0);
        BOOST_TEST(found.shape.area == float(CV_PI * 30 * 30 / (480 * 360)),
                   boost::test_tools::tolerance(0.2F));
        BOOST_TEST(found.shape.centroid.x == 250.F / 480, boost::test_tools::tolerance(0.02F));
        BOOST_TEST(cosine(found, boxed) > 0.9F);
    }
    const float loose =
        cosine(describe_example(image, {.box = Box{205, 120, 290, 205}}).regions.at(0), boxed);
    BOOST_TEST(loose > 0.75F);
    BOOST_TEST(cosine(describe_example(image, {.box = Box{60, 200, 120, 260}}).regions.at(0), boxed) <
               loose - 0.25F);
}

BOOST_AUTO_TEST_CASE(a_bad_selection_is_named) {
    const std::string image = encoded(phantom());
    CHECK_REFUSED(describe_example(image, {.box = Box{500, 10, 600, 50}}),
                  "outside the image, which is 480 x 360");
    CHECK_REFUSED(describe_example(image, {.box = Box{400, 10, 900, 50}}), "outside the image");
    CHECK_REFUSED(describe_example(image, {.box = Box{50, 50, 10, 90}}), "is empty");
    CHECK_REFUSED(describe_example(image, {.box = Box{NAN, 50, 60, 90}}), "is empty");
    CHECK_REFUSED(describe_example(image, {.polygon = {{1, 1}, {9, 9}}}), "three corners");
    CHECK_REFUSED(describe_example(image, {.polygon = {{1, 1}, {9, 9}, {NAN, 3}}}), "not a number");
    CHECK_REFUSED(describe_example(image, {.segments = {999}}), "no segment 999");
    CHECK_REFUSED(describe_example(image, {.segments = {-1}}), "no segment -1");
    CHECK_REFUSED(describe_example(image, {.box = lesion, .segments = {1}}), "one way");
    BOOST_TEST(describe_example(image, {.box = Box{-2, -2, 482, 361}}).regions.at(0).shape.area == 1);
}

BOOST_AUTO_TEST_CASE(the_svg_layer_keeps_a_phrase_as_text) {
    const std::vector<Pointer> pointers{{.phrase = "\"/><script>a & b</script>", .roi = {lesion}}};
    pugi::xml_document svg;
    BOOST_REQUIRE(svg.load_string(
        svg_layer(encoded(phantom()), {.embed_image = false, .pointers = &pointers}).c_str()));
    BOOST_TEST(svg.select_nodes("//script | //image").empty());
    BOOST_TEST(svg.select_nodes("//g[@class='level']").size() == 3);
    BOOST_TEST(svg.select_node("//g[@class='pointer']").node().attribute("data-phrase").value() ==
               pointers[0].phrase);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(learning)

BOOST_AUTO_TEST_CASE(a_caption_alone_gives_labels) {
    const auto of = [](const char* caption) { return analyze_figure({.caption = caption}, std::nullopt); };
    BOOST_TEST(of("Sagittal T2-weighted image showing a cyst.").modality.at(0).label == "mr");
    BOOST_TEST(of("Doppler sonogram of the kidney.").modality.at(0).label == "ultrasound");
    BOOST_TEST(of("Chest CT showing a large mass.").utility.at(0).label == "diagnosis");
    BOOST_TEST(of("Radiograph two years after surgery.").utility.at(0).label == "outcome");
    BOOST_TEST(of("").modality.empty());
}

BOOST_AUTO_TEST_CASE(without_an_image_only_a_stated_modality_is_given) {
    const std::vector<std::pair<std::string, std::string>> expected{
        {"CT and MRI of the liver.", ""},
        {"A man of 60. Axial CT shows a mass. MRI later confirmed it.", "ct"},
        {"PET/CT of the chest.", "nuclear"},
        {"CT angiogram after laparoscopic repair.", "ct"},
        {"Radiographs of the knee: (a) frontal and (b) lateral views.", "radiograph"},
        {"(A) Chest radiograph. (B) Photomicrograph of the biopsy.", "mixed"},
        {"Study flowchart. TTE, transthoracic echocardiogram.", "diagram"},
        {"Mosquito nets handed out, by village.", ""},
        {"Left femur. A, anterior; B, lateral views.", ""},
        {"The hardcover edition, US$30.00.", ""},
        {"X-ray diffraction images of the crystals.", ""},
        {"Timeline. CT = chemotherapy, RT = radiotherapy of the neck.", ""},
        {"Mean liver volume measured on CT images.", ""},
        {"The wound two days after ultrasound.", ""},
        {"(A) Growth of the tumours. (B) Weight of the mice. (C) Confocal images.", ""}};
    for (const auto& [caption, modality] : expected)
        BOOST_TEST(likeliest(analyze_figure({.caption = caption}, std::nullopt).modality) == modality,
                   caption);
}

BOOST_AUTO_TEST_CASE(projections_agree_with_a_plain_product) {
    cv::Mat1f features(5, 301), projection(302, 48);
    cv::RNG random(2);
    for (const cv::Mat1f& matrix : {features, projection}) random.fill(matrix, cv::RNG::NORMAL, 0, 1);
    const cv::Mat1f expected = features * projection.rowRange(0, 301) + cv::repeat(projection.row(301), 5, 1);
    BOOST_TEST(cv::norm(project(features, projection), expected, cv::NORM_RELATIVE | cv::NORM_L2) < 1e-5);
}

BOOST_AUTO_TEST_SUITE_END()
