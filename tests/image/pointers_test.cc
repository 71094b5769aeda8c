#include <boost/test/unit_test.hpp>
#include <fstream>
#include <opencv2/imgproc.hpp>

#include "decode/decode_image.h"
#include "drawn_arrows.h"
#include "example_collection.h"
#include "fovea/analyze.h"
#include "fovea/bytes.h"
#include "pointers/evidence.h"
#include "pointers/find_pointers.h"
#include "pointers/select_regions.h"
#include "support/files.h"

using namespace fovea;
using namespace fovea::test;

namespace {

float distance(Point a, cv::Point2f b) {
    return length_of(to_cv(a) - b);
}

const Boundary notched_head{{0, 0}, {-26, -10}, {-18, 0}, {-26, 10}};
const Boundary curved_arrow{{0, 0},    {-16, -10}, {-16, -3}, {-32, -1}, {-46, 9}, {-54, 24}, {-55, 40},
                            {-49, 40}, {-48, 26},  {-42, 14}, {-30, 5},  {-16, 3}, {-16, 10}};

}  // namespace

BOOST_AUTO_TEST_SUITE(pointers)

BOOST_AUTO_TEST_CASE(boundaries_are_labelled_and_classed_at_any_angle_and_start) {
    using enum PointerKind;
    for (const auto& [polygon, kind, tail] : {std::tuple(block_arrow, arrow, cv::Point2f(-50, 0)),
                                              {notched_head, arrowhead, {-26, 0}},
                                              {::curved_arrow, PointerKind::curved_arrow, {-52, 40}}}) {
        for (int round = 0; round < 12; ++round) {
            Boundary boundary = turned(polygon, 0.53F * round, {100, 80});
            std::rotate(boundary.begin(), boundary.begin() + round % std::ssize(boundary), boundary.end());
            const Recognition found =
                recognise_boundary(OverlayModels::shipped().boundaries, boundary).value_or(Recognition{});
            BOOST_TEST(int(found.kind) == int(kind));
            BOOST_TEST(length_of(found.tip - cv::Point2f(100, 80)) < 0.1F);
            BOOST_TEST(length_of(found.tail - turned({tail}, 0.53F * round, {100, 80})[0]) < 1);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_noise_segment_changes_no_other_label) {
    const auto recognise = [](const Boundary& boundary) {
        return recognise_boundary(OverlayModels::shipped().boundaries, boundary).value_or(Recognition{});
    };
    using enum Part;
    const std::vector expected{flank_out, barb_out, shaft_out, tail, shaft_back, barb_back, flank_back};
    BOOST_TEST((recognise(block_arrow).parts == expected));
    Boundary chipped = block_arrow;
    chipped.insert(chipped.begin() + 4, {-48, -3});
    std::vector<Part> parts = recognise(chipped).parts;
    std::erase(parts, noise);
    parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
    BOOST_TEST((parts == expected));
    const Boundary blob{{0, 0}, {-6, -14}, {-20, -20}, {-34, -14}, {-40, 0}, {-34, 14}, {-20, 20}, {-6, 14}};
    BOOST_TEST(recognise(block_arrow).score > recognise(blob).score + 1);
}

BOOST_AUTO_TEST_CASE(an_arrow_in_a_plot_counts_only_if_the_text_names_it) {
    cv::Mat plot(400, 520, CV_8UC3, white);
    cv::line(plot, {50, 30}, {50, 350}, black, 2);
    cv::line(plot, {50, 350}, {490, 350}, black, 2);
    for (int i = 0; i < 6; ++i) {
        cv::rectangle(plot, cv::Point(75 + 68 * i, 300 - 47 * i % 150), cv::Point(120 + 68 * i, 349),
                      cv::Scalar(170, 110, 60), cv::FILLED);
        cv::putText(plot, std::to_string(10 * i), {18, 355 - 60 * i}, cv::FONT_HERSHEY_SIMPLEX, 0.5, black);
    }
    cv::arrowedLine(plot, {330, 50}, {300, 120}, black, 3, cv::LINE_AA, 0, 0.25);
    const std::vector<cv::Rect> whole{{{}, plot.size()}};
    BOOST_REQUIRE(!find_pointers(plot, {}).pointers.empty());
    BOOST_TEST(find_pointers(plot, {}, whole).pointers.empty());
    BOOST_TEST(find_pointers(plot, {.caption = "Uptake peaks on day 4 (arrow)."}, whole).pointers.size() ==
               1);
}

BOOST_AUTO_TEST_CASE(line_arrows_are_found_at_any_angle_length_and_colour) {
    const std::array<std::pair<cv::Scalar, std::string>, 4> inks{
        {{white, "white"}, {black, "black"}, {{0, 0, 255}, "red"}, {{0, 255, 255}, "yellow"}}};
    for (int round = 0; round < 12; ++round) {
        cv::Mat picture = tissue();
        const float length = 40 + 15.F * round;
        const cv::Point2f tip(280, 240), tail = tip - unit_vector(0.55F * round) * length;
        const auto& [ink, name] = inks.at(round % 4);
        cv::arrowedLine(picture, tail, tip, ink, 1 + round % 2, cv::LINE_AA, 0, 13 / length);
        const std::vector<Pointer> found =
            find_pointers(decode_image(encode_jpeg(picture, 75)).pixels, {}).pointers;
        BOOST_TEST_REQUIRE(found.size() == 1U, "round " << round);
        BOOST_TEST(int(found[0].kind) == int(PointerKind::arrow));
        BOOST_TEST(distance(found[0].tip, tip) < 5);
        BOOST_TEST(distance(found[0].tail.value_or(Point()), tail) < 0.2F * length, "round " << round);
        BOOST_TEST(found[0].colour == name);
    }
}

BOOST_AUTO_TEST_CASE(every_kind_is_found_linked_to_its_phrase_and_erased) {
    cv::Mat picture = tissue();
    fill(picture, turned(block_arrow, 0.7F, {150, 140}), white);
    fill(picture, turned(notched_head, 2.5F, {400, 130}), black);
    fill(picture, turned(curved_arrow, -0.3F, {200, 320}), white);
    for (int arm = 0; arm < 3; ++arm) {
        const cv::Point2f centre(400, 330), half = unit_vector(1.571F + 1.047F * arm) * 8;
        cv::line(picture, centre - half, centre + half, white, 2, cv::LINE_AA);
    }
    cv::putText(picture, "LV", {270, 240}, cv::FONT_HERSHEY_SIMPLEX, 0.8, white, 2, cv::LINE_AA);
    cv::putText(picture, "B", {50, 240}, cv::FONT_HERSHEY_SIMPLEX, 0.8, white, 2, cv::LINE_AA);
    const Overlays found = find_pointers(
        picture, {.caption = "A cyst (arrow), a stone (arrowhead), a flap (curved arrow) and fluid (*)."});
    BOOST_TEST(found.pointers.size() == 4U);
    const std::array<std::pair<std::string, cv::Point2f>, 4> expected{
        {{"cyst", {150, 140}}, {"flap", {200, 320}}, {"stone", {400, 130}}, {"fluid", {400, 330}}}};
    for (const Pointer& pointer : found.pointers) {
        BOOST_TEST(pointer.phrase == expected.at(size_t(pointer.kind)).first);
        BOOST_TEST(distance(pointer.tip, expected.at(size_t(pointer.kind)).second) < 5);
        BOOST_TEST(pointer.tail.has_value() == (pointer.kind != PointerKind::asterisk));
    }
    BOOST_TEST_REQUIRE(found.letters.size() == 1U);  // "LV" is only erased.
    BOOST_TEST(found.letters[0].text == "B");
    BOOST_TEST(found.letters[0].box.contains({58, 232}));
    erase_ink(picture, found.ink);
    BOOST_TEST(cv::norm(picture, tissue(), cv::NORM_INF) < 45);
    BOOST_TEST(cv::countNonZero(found.ink) < 0.025 * picture.total());
}

BOOST_AUTO_TEST_CASE(an_arrow_may_span_half_the_picture) {
    cv::Mat picture = tissue();
    Boundary large = block_arrow;
    for (cv::Point2f& vertex : large) vertex *= 4.5F;
    fill(picture, turned(large, 0.4F, {380, 280}), {255, 160, 40});
    const std::vector<Pointer> found = find_pointers(picture, {}).pointers;
    BOOST_TEST_REQUIRE(found.size() == 1U);
    BOOST_TEST(distance(found[0].tip, {380, 280}) < 14);
    BOOST_TEST(found[0].colour == "blue");
}

BOOST_AUTO_TEST_CASE(other_marks_and_odd_sizes_give_nothing) {
    cv::Mat picture = tissue();
    cv::circle(picture, {120, 120}, 30, white, 2, cv::LINE_AA);
    cv::line(picture, {250, 100}, {380, 170}, white, 2, cv::LINE_AA);
    cv::drawMarker(picture, {200, 300}, white, cv::MARKER_CROSS, 12, 2);
    cv::putText(picture, "WAVY 4.7 mm", {300, 400}, cv::FONT_HERSHEY_SIMPLEX, 0.6, white, 1, cv::LINE_AA);
    BOOST_TEST(find_pointers(picture, {.caption = "A cyst (arrow)."}).pointers.empty());
    for (const cv::Size size : {cv::Size(1, 1), {1100, 1}, {7, 900}, {9, 9}, {1100, 30}})
        BOOST_TEST(find_pointers(tissue(size), {}).ink.empty());
}

BOOST_AUTO_TEST_CASE(each_selector_gives_its_region) {
    cv::Mat picture = tissue();
    cv::ellipse(picture, {300, 240}, {42, 30}, 0, 0, 360, cv::Scalar::all(50), cv::FILLED, cv::LINE_AA);
    fill(picture, turned(block_arrow, 0, {254, 240}), white);
    const auto region = [&](RegionSelector selector) {
        return analyze_figure({}, encode_png(picture), {.selector = selector}).pointers.at(0).roi.box;
    };
    BOOST_TEST(overlap(region(RegionSelector::learned), {258, 210, 342, 270}) > 0.7F);
    BOOST_TEST(overlap(region(RegionSelector::nearest_centroid), {258, 210, 342, 270}) > 0.7F);
    BOOST_TEST(overlap(region(RegionSelector::square), {204, 140, 404, 340}) > 0.93F);
    // The square's side is in pixels of the original, which analysis reduces.
    cv::resize(picture, picture, {}, 3, 3);
    BOOST_TEST(region(RegionSelector::square).width() == 200, boost::test_tools::tolerance(0.02F));
}

BOOST_AUTO_TEST_CASE(the_example_collection_shows_what_its_captions_say) {
    const test::ScratchFolder folder;
    BOOST_TEST(write_example_collection(folder / "demo") == 24);
    std::ifstream records(folder / "demo/figures.jsonl");
    BOOST_REQUIRE(records.peek() == '{');
    for (std::string line; std::getline(records, line);) {
        const Figure figure = figure_from_json(line);
        const cv::Mat pixels = decode_image(read_file(folder / "demo" / figure.image)).pixels;
        BOOST_TEST(figure.caption.starts_with("Synthetic"));
        const std::vector<PointerCue> cues = find_pointer_cues(figure);
        const std::vector<Pointer> found = find_pointers(pixels, figure).pointers;
        BOOST_TEST(found.size() == (cues.empty() ? 0U : cues[0].count == 1 ? 1U : 2U), figure.id);
        for (const Pointer& pointer : found)
            BOOST_TEST((!cues.empty() && pointer.kind == cues[0].kind && !pointer.phrase.empty()), figure.id);
    }
    const std::string first = read_file(folder / "demo/images/liver-1.jpg");
    write_example_collection(folder / "demo");
    BOOST_TEST((read_file(folder / "demo/images/liver-1.jpg") == first));
    folder.write("mine/figures.jsonl", "{\"id\":\"mine\"}\n");
    BOOST_CHECK_THROW(write_example_collection(folder / "mine"), Error);
    BOOST_TEST(read_file(folder / "mine/figures.jsonl") == "{\"id\":\"mine\"}\n");
    BOOST_TEST(!std::filesystem::exists(folder / "mine/images"));
}

BOOST_AUTO_TEST_SUITE_END()
