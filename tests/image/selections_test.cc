#include "examples/foreground.h"
#include "fovea/analyze.h"
#include "test_pictures.h"

using namespace fovea;
using namespace fovea::test;

BOOST_AUTO_TEST_SUITE(selections)

BOOST_AUTO_TEST_CASE(a_box_round_a_picture_is_that_picture) {
    const cv::Mat picture = blotches({400, 300}, 1);
    cv::Mat page(900, 1280, CV_8UC3, cv::Scalar::all(255));
    for (int y = 20; y < 900; y += 24)
        cv::putText(page, std::string(100, 'e'), {10, y}, cv::FONT_HERSHEY_SIMPLEX, 0.6, {});
    page({480, 280, 440, 340}) = cv::Scalar::all(255);
    picture.copyTo(page({500, 300, 400, 300}));

    const Descriptor alone = describe_example(encoded(picture)).whole;
    for (const Box& box : {Box{500, 300, 900, 600}, Box{492, 294, 910, 608}, Box{504, 305, 896, 597}}) {
        const Example boxed = describe_example(encoded(page), {box});
        BOOST_TEST(boxed.chosen_regions().empty());
        BOOST_TEST(cosine(boxed.whole, alone) > 0.9F);
    }
    BOOST_TEST(describe_example(encoded(page), {Box{600, 380, 780, 520}}).chosen_regions().size() == 1);
}

BOOST_AUTO_TEST_CASE(a_shape_is_searched_and_not_its_bounds) {
    // Spots above the diagonal of a square, and stripes below it.
    cv::Mat picture(400, 400, CV_8UC3, cv::Scalar::all(70));
    for (int y = 60; y < 340; y += 20) {
        cv::line(picture, {60, y}, {y, y}, cv::Scalar::all(10), 8);
        for (int x = y + 20; x < 340; x += 20) cv::circle(picture, {x, y}, 6, cv::Scalar::all(200), -1);
    }
    const auto described = [&](const Polygon& polygon) {
        return describe_example(encoded(picture), {.polygon = polygon}).regions.at(0);
    };
    const Descriptor spots = described({{60, 60}, {340, 60}, {340, 340}}),
                     stripes = described({{60, 60}, {60, 340}, {340, 340}});
    const Descriptor some_spots = described({{200, 60}, {340, 60}, {340, 200}, {200, 200}});
    BOOST_TEST(cosine(spots, stripes) < 0.7F);
    BOOST_TEST(cosine(spots, some_spots) > cosine(stripes, some_spots) + 0.2F);
}

BOOST_AUTO_TEST_CASE(the_foreground_of_a_small_box_in_mottled_tissue_is_its_lesion) {
    for (int seed = 0; seed < 6; seed += 3) {
        cv::Mat picture;
        cv::cvtColor(blotches({900, 900}, seed), picture, cv::COLOR_BGR2GRAY);
        cv::Mat1b lesion = cv::Mat1b::zeros(picture.size());
        cv::circle(lesion, {410, 420}, 13, 255, -1);
        picture.setTo(190, lesion);
        cv::cvtColor(picture, picture, cv::COLOR_GRAY2BGR);
        const cv::Mat1b kept = foreground_of(picture, {385, 390, 60, 55});
        BOOST_TEST(cv::countNonZero(kept & lesion) > 0.75 * cv::countNonZero(kept | lesion));
    }
}

BOOST_AUTO_TEST_SUITE_END()
