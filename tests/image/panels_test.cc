#include "panels/panels.h"

#include "descriptors/describe_region.h"
#include "fovea/analysis_bytes.h"
#include "lettered_pictures.h"
#include "words/isolated_letters.h"

using namespace fovea;
using namespace fovea::test;

namespace {

/// Pictures of 200 x 150, on paper, with `gap` between them.
cv::Mat montage(int columns, int rows, int gap, int paper = 255) {
    cv::Mat sheet(rows * (150 + gap) - gap, columns * (200 + gap) - gap, CV_8UC3, cv::Scalar::all(paper));
    for (int i = 0; i < columns * rows; ++i) {
        blotches({200, 150}, 2 * i)
            .copyTo(sheet({i % columns * (200 + gap), i / columns * (150 + gap), 200, 150}));
    }
    return sheet;
}

/// Plots of 500 x 400, with numbers and titles on their axes.
cv::Mat plots(int columns, int rows) {
    cv::Mat plot;
    cv::resize(empty_plot(), plot, {500, 400}, 0, 0, cv::INTER_AREA);
    for (int i = 0; i < 5; ++i) {
        print_text(plot, std::to_string(10 * i), cv::Point(58, 300 - 62 * i), 0, 0, 0.45);
        print_text(plot, std::to_string(6 * i), cv::Point(80 + 95 * i, 320), 0, 0, 0.45);
    }
    print_text(plot, "Tumour volume", {33, 190}, 0, 90, 0.55);
    print_text(plot, "Days after treatment", {270, 360}, 0, 0, 0.55);
    return cv::repeat(plot, rows, columns);
}

std::vector<SubCaption> lettered_parts(int count) {
    std::vector<SubCaption> parts(count);
    for (char name = 'A'; SubCaption & part : parts) part.label = name++;
    return parts;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(panels)

BOOST_AUTO_TEST_CASE(a_grid_is_split_in_reading_order_whatever_parts_it) {
    for (const auto& [gap, paper] : {std::pair{20, 255}, {2, 255}, {8, 0}, {0, 0}}) {
        BOOST_TEST_CONTEXT("gap " << gap << " of tone " << paper) {
            const std::vector<cv::Rect> found =
                split_panels(montage(3, 2, gap, paper), lettered_parts(gap == 0 ? 6 : 0)).frames;
            BOOST_REQUIRE_EQUAL(found.size(), 6);
            for (int i = 0; i < 6; ++i) {
                BOOST_TEST(overlap(to_box(found[i]), to_box(cv::Rect(i % 3 * (200 + gap), i / 3 * (150 + gap),
                                                                     200, 150))) > 0.9F);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_picture_with_a_margin_and_a_title_stays_whole) {
    cv::Mat pixels;
    cv::copyMakeBorder(blotches({400, 300}, 1), pixels, 60, 20, 20, 20, cv::BORDER_CONSTANT,
                       cv::Scalar::all(255));
    cv::putText(pixels, "Axial view", {100, 35}, cv::FONT_HERSHEY_SIMPLEX, 1, {}, 2);
    for (const int expected : {0, 3})
        BOOST_TEST(split_panels(pixels, lettered_parts(expected)).frames ==
                   std::vector{cv::Rect({}, pixels.size())});
}

BOOST_AUTO_TEST_CASE(a_letter_holds_its_plots_together) {
    // Four equal plots. A labels the top row, so there are three panels, with or without a caption.
    cv::Mat pixels = plots(2, 2);
    print_text(pixels, "A", {25, 25}, 0, 0, 1.3);
    print_text(pixels, "B", {25, 425}, 0, 0, 1.3);
    print_text(pixels, "C", {525, 425}, 0, 0, 1.3);
    for (const int parts : {0, 3}) {
        const Layout layout = split_panels(pixels, lettered_parts(parts));
        BOOST_REQUIRE_EQUAL(layout.letters, "ABC");
        BOOST_TEST(layout.frames[0].width > 900);
    }
}

BOOST_AUTO_TEST_CASE(plots_without_letters_are_panels_with_their_axes) {
    BOOST_TEST(split_panels(plots(1, 1)).frames.size() == 1);
    const Layout layout = split_panels(plots(2, 2));
    BOOST_REQUIRE_EQUAL(layout.letters, "    ");
    for (int i = 0; i < 4; ++i) {
        const cv::Point corner(i % 2 * 500, i / 2 * 400);
        for (const cv::Point title : {cv::Point(35, 190), cv::Point(270, 360)})
            BOOST_TEST(layout.frames[i].contains(corner + title));
    }
}

BOOST_AUTO_TEST_CASE(letters_beside_axes_and_bold_ones_are_read) {
    cv::Mat pixels(300, 700, CV_8UC3, cv::Scalar::all(255));
    print_text(pixels, "B", {30, 30}, 0, 0, 1.3);
    print_text(pixels, "100", {79, 32});
    for (const cv::Rect stroke :
         {cv::Rect(300, 20, 7, 30), {300, 20, 22, 6}, {300, 32, 20, 6}, {300, 44, 22, 6}})
        pixels(stroke) = 0;
    std::multiset<std::string_view> read;
    for (const IsolatedLetter& letter : isolated_letters(find_text_lines(grey_of(pixels))))
        read.insert(letter.guesses[0].text);
    BOOST_TEST((read == std::multiset<std::string_view>{"B", "E"}));
}

BOOST_AUTO_TEST_CASE(any_picture_gives_a_few_frames_that_lie_in_it_and_apart) {
    cv::RNG random(1);
    std::vector<cv::Mat> pictures{montage(5, 7, 3), cv::Mat(90, 90, CV_8UC3, cv::Scalar::all(255))};
    for (const cv::Size size : {cv::Size(1, 1), {2, 900}, {900, 2}, {1100, 45}, {45, 45}, {700, 700}}) {
        cv::Mat& picture = pictures.emplace_back(size, CV_8UC3, cv::Scalar::all(255));
        for (int i = 0; i < 60; ++i) {
            const cv::Rect block(random(size.width), random(size.height), 1 + random(60), 1 + random(60));
            cv::rectangle(picture, block, cv::Scalar::all(random(200)), cv::FILLED);
        }
    }
    for (const cv::Mat& picture : pictures) {
        for (const int parts : {0, 26}) {
            const std::vector<cv::Rect> frames = split_panels(picture, lettered_parts(parts)).frames;
            BOOST_TEST((!frames.empty() && std::ssize(frames) <= most_panels));
            for (const cv::Rect& frame : frames) {
                BOOST_TEST((frame & cv::Rect({}, picture.size())) == frame);
                BOOST_TEST(std::ranges::count_if(
                               frames, [&](cv::Rect other) { return !(frame & other).empty(); }) == 1);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(captions_go_by_drawn_letter_by_order_or_by_place) {
    const auto linked = [](const std::string& caption, const std::string& letters = "  ") {
        std::vector<Panel> row(letters.size());
        for (float x = 0; Panel & panel : row) {
            panel.box = {x, 0, x + 100, 100};
            x += 100;
        }
        link_sub_captions(split_caption(caption), letters, row);
        std::string texts;
        for (const Panel& panel : row) texts += panel.label + ":" + panel.caption + " ";
        return texts;
    };
    BOOST_TEST(linked("(A) Liver. (B) Spleen.") == "A:Liver B:Spleen ");
    BOOST_TEST(linked("(A) Liver. (B) Spleen.", "B ") == "B:Spleen A:Liver ");
    BOOST_TEST(linked("Right: liver. Left: spleen.") == "left:spleen right:liver ");
    BOOST_TEST(linked("(A) Liver. (B) Spleen. (C) Kidney.") == ": : ");
    BOOST_TEST(linked("(A) Liver. (B) Spleen. (C) Kidney.", "A C ") == "A:Liver B:Spleen C:Kidney : ");
    BOOST_TEST(linked("Organs.", "AB") == "A: B: ");
}

BOOST_AUTO_TEST_CASE(mentions_follow_the_text_and_are_stored) {
    Figure figure{.label = "Figure 2",
                  .caption = "(a) Before. (b) After.",
                  .mentions = {"It grew (Fig. 2b).", "See Figs 1a and 2.", "Compare Figure 2A, B."}};
    Analysis analysis =
        unserialise_analysis(serialise_analysis(analyze_figure(figure, encoded(montage(2, 1, 20)))));
    BOOST_TEST(analysis.panels.at(0).mentions == (std::vector<unsigned>{2}));
    BOOST_TEST(analysis.panels.at(1).mentions == (std::vector<unsigned>{0, 2}));
    figure.label = "Figure 1";
    update_analysis(analysis, figure, [] { return std::nullopt; }, {});
    BOOST_TEST(analysis.panels.at(0).mentions == (std::vector<unsigned>{1}));
    BOOST_TEST(analysis.panels.at(1).mentions.empty());
}

BOOST_AUTO_TEST_CASE(a_panel_is_described_like_the_picture_on_its_own) {
    const cv::Mat pixels = montage(2, 1, 20);
    const Analysis analysis = analyze_figure({.caption = "(a) Before. (b) After."}, encoded(pixels));
    BOOST_REQUIRE_EQUAL(analysis.panels.size(), 2);
    BOOST_TEST(analysis.panels[1].caption == "After");
    const Descriptor alone = describe_example(encoded(pixels(cv::Rect(220, 0, 200, 150)))).whole;
    const Descriptor chosen = describe_example(encoded(pixels), {.box = Box{300, 50, 350, 100}}).whole;
    BOOST_TEST(chosen.bins == analysis.panels[1].descriptor.bins);
    BOOST_TEST((chosen.signature == alone.signature));
    BOOST_TEST(5 * region_distance(alone, chosen) < region_distance(alone, analysis.panels[0].descriptor));
    for (const Region& region : analysis.regions)
        BOOST_TEST(analysis.panels[region.panel].box.contains(region.box.centre()));
}

BOOST_AUTO_TEST_SUITE_END()
