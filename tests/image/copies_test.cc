#include "fovea/copies.h"

#include "copies/extract_features.h"
#include "fovea/analysis_bytes.h"
#include "fovea/analyze.h"
#include "test_pictures.h"

using namespace fovea;
using namespace fovea::test;

namespace {

// Only what find_copy reads.
Analysis figure_of(const cv::Mat& pixels, std::vector<Panel> panels = {}) {
    const DecodedImage image{pixels, pixels.cols, pixels.rows};
    if (panels.empty()) panels = {{image.frame()}};
    return {.width = pixels.cols,
            .height = pixels.rows,
            .panels = panels,
            .features = extract_features(image, panels.size())};
}

std::optional<SourceMatch> copy_of(const Analysis& figure, const cv::Mat& pixels) {
    const DecodedImage image = decode_image(encoded(pixels, ".jpg", {cv::IMWRITE_JPEG_QUALITY, 75}));
    return find_copy(make_sought_picture(image.pixels, image.frame()), figure);
}

cv::Mat paper(cv::Size size) {
    return {size, CV_8UC3, cv::Scalar::all(255)};
}

void letter(cv::Mat& page, const std::string& text, cv::Point at) {
    cv::putText(page, text, at, cv::FONT_HERSHEY_SIMPLEX, 0.7, {}, 2, cv::LINE_AA);
}

cv::Mat plot_of_data(int seed) {
    cv::Mat page = paper({800, 600});
    cv::rectangle(page, {100, 60, 660, 450}, {}, 2);
    for (int i = 0; i < 9; ++i) {
        letter(page, std::to_string(i * 12), {90 + 80 * i, 540});
        letter(page, std::to_string(i * 25), {45, 515 - 55 * i});
    }
    letter(page, "Time after treatment (days)", {280, 580});
    letter(page, "Relative mRNA expression in treated mice", {180, 40});
    cv::RNG random(seed);
    std::vector<cv::Point> curve;
    for (int i = 0; i < 8; ++i)
        cv::circle(page, curve.emplace_back(140 + 80 * i, random.uniform(90, 480)), 5, {}, -1, cv::LINE_AA);
    cv::polylines(page, curve, false, {}, 1, cv::LINE_AA);
    return page;
}

cv::Mat flowchart_of_words(int seed) {
    cv::Mat page = paper({800, 700});
    cv::RNG random(seed);
    for (int box = 0; box < 8; ++box) {
        const cv::Point corner(40 + box % 2 * 390, 30 + box / 2 * 170);
        cv::rectangle(page, {corner, cv::Size(330, 120)}, {}, 3);
        if (box < 6) cv::arrowedLine(page, corner + cv::Point(165, 120), corner + cv::Point(165, 168), {}, 2);
        for (int line = 0; line < 2; ++line) {
            std::string text(17, ' ');
            for (char& c : text) c = "etaonshrdu  "[random.uniform(0, 12)];
            letter(page, text, corner + cv::Point(40, 50 + 36 * line));
        }
    }
    return page;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(copies)

BOOST_AUTO_TEST_CASE(a_turned_scaled_or_mirrored_copy_is_placed) {
    cv::RNG random(4);
    for (int trial = 0; trial < 9; ++trial) {
        const cv::Mat original = trial % 3 == 0   ? blotches({600, 500}, trial)
                                 : trial % 3 == 1 ? plot_of_data(trial)
                                                  : flowchart_of_words(trial);
        const bool is_mirrored = trial % 2 == 1;
        cv::Mat flipped = original.clone(), page;
        if (is_mirrored) cv::flip(original, flipped, 1);
        const float angle = random.uniform(0.F, 360.F), scale = random.uniform(0.7F, 0.9F);
        const cv::Point2f centre = cv::Point2f(original.cols, original.rows) / 2, moved(520, 500);
        cv::Matx23d map = cv::getRotationMatrix2D(centre, angle, scale);
        map(0, 2) += moved.x - centre.x;
        map(1, 2) += moved.y - centre.y;
        cv::warpAffine(flipped * 0.8, page, map, {1040, 1000}, cv::INTER_CUBIC, cv::BORDER_CONSTANT,
                       cv::Scalar::all(204));

        const SourceMatch match = copy_of(figure_of(original), page).value_or(SourceMatch());
        const cv::Rect2f bounds =
            cv::RotatedRect(moved, cv::Size2f(original.size()) * scale, -angle).boundingRect2f();
        BOOST_TEST(overlap(match.in_example, {bounds.x, bounds.y, bounds.br().x, bounds.br().y}) > 0.97F,
                   "trial " << trial << ": " << match.strength);
        BOOST_TEST(match.is_mirrored == is_mirrored);
    }
}

BOOST_AUTO_TEST_CASE(a_crop_gives_its_place_in_the_figure) {
    const cv::Mat original = blotches({600, 500}, 1);
    const SourceMatch match =
        copy_of(figure_of(original), original({250, 100, 320, 280})).value_or(SourceMatch());
    BOOST_TEST(overlap(match.in_figure, {250, 100, 570, 380}) > 0.97F);
    BOOST_TEST(overlap(match.in_example, {0, 0, 320, 280}) > 0.97F);
}

BOOST_AUTO_TEST_CASE(one_shared_panel_is_found_among_others) {
    cv::Mat first = paper({820, 620}), second = first.clone();
    std::vector<Panel> panels;
    for (int i = 0; i < 4; ++i) {
        const cv::Rect place(i % 2 * 420, i / 2 * 320, 400, 300);
        blotches(place.size(), i).copyTo(first(place));
        blotches(place.size(), i == 0 ? 3 : 10 + i).copyTo(second(place));
        panels.push_back({{float(place.x), float(place.y), float(place.br().x), float(place.br().y)}});
    }
    const SourceMatch match = copy_of(figure_of(first, panels), second).value_or(SourceMatch());
    BOOST_TEST(overlap(match.in_figure, {420, 320, 820, 620}) > 0.97F);
    BOOST_TEST(overlap(match.in_example, {0, 0, 400, 300}) > 0.97F);
}

BOOST_AUTO_TEST_CASE(shared_axes_lettering_and_boxes_are_no_copy) {
    const Analysis plot = figure_of(plot_of_data(1)), flowchart = figure_of(flowchart_of_words(1));
    for (int seed = 1; seed < 6; ++seed) {
        BOOST_TEST(copy_of(plot, plot_of_data(seed)).has_value() == (seed == 1));
        BOOST_TEST(copy_of(flowchart, flowchart_of_words(seed)).has_value() == (seed == 1));
    }
    cv::Mat fuller = plot_of_data(1);
    for (int x = 130; x < 740; x += 150) cv::rectangle(fuller, {x, 200, 50, 310}, {}, 2);
    BOOST_TEST(!copy_of(plot, fuller));
    BOOST_TEST(!copy_of(figure_of(blotches({600, 500}, 1)), blotches({600, 500}, 4)));
}

BOOST_AUTO_TEST_CASE(a_region_looks_only_for_the_copy_that_it_is_in) {
    cv::Mat both;
    cv::hconcat(blotches({400, 400}, 1), blotches({400, 400}, 2), both);
    const Analysis left = figure_of(blotches({400, 400}, 1));
    BOOST_TEST(find_copy(*describe_example(encoded(both), {.box = Box{100, 100, 150, 150}}).picture, left)
                   .has_value());
    BOOST_TEST(!find_copy(*describe_example(encoded(both), {.box = Box{600, 100, 650, 150}}).picture, left));
}

BOOST_AUTO_TEST_CASE(plain_tiny_and_thin_pictures_are_no_copy_of_each_other) {
    for (const cv::Size size : {cv::Size(1, 1), {3, 1100}, {1100, 2}, {300, 300}}) {
        BOOST_TEST(!copy_of(figure_of(paper(size)), paper(size)));
        BOOST_TEST(!copy_of(figure_of(blotches(size, 1)), blotches(size, 4)));
    }
}

BOOST_AUTO_TEST_CASE(features_are_stored_and_can_come_from_the_thumbnail) {
    const cv::Mat original = plot_of_data(2);
    Analysis analysis = analyze_figure({}, encoded(original), {.thumbnail = true});
    BOOST_TEST((unserialise_analysis(serialise_analysis(analysis)).features == analysis.features));
    analysis.features = {};
    analysis.stages.erase("features");
    update_analysis(analysis, {}, [] { return std::nullopt; }, {.thumbnail = true});
    BOOST_TEST(analysis.stages.at("features").from_thumbnail);
    BOOST_TEST(copy_of(analysis, original).has_value());
}

BOOST_AUTO_TEST_SUITE_END()
