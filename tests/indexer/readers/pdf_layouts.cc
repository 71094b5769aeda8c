#include "fovea/bytes.h"
#include "reading.h"
#include "support/drawn_pdf.h"

#include <nlohmann/json.hpp>

using namespace fovea;
using namespace fovea::test;
using boost::test_tools::per_element;

namespace {

struct PdfLayout : ScratchFolder {
    PdfLayout() { pdf.front_page("Winter weights of river otters", "10.1234/zoo.1"); }

    Findings read(size_t figures) const {
        Findings found({write("a.pdf", pdf.bytes())});
        BOOST_TEST(found.refusals == Texts(), per_element());
        BOOST_TEST_REQUIRE(found.ids.size() == figures, fmt::format("{}", fmt::join(found.ids, " ")));
        return found;
    }

    DrawnPdf pdf;
};

boost::test_tools::assertion_result lies_at(const Figure& figure, unsigned page, const DrawnPdf::Area& area,
                                            double slack = 4) {
    boost::test_tools::assertion_result result(figure.page == page);
    for (int i = 0; i < 4; ++i) result = result && std::abs(figure.page_box[i] - area[i]) <= slack;
    result.message() << fmt::format("{} is on page {} at {}", figure.label, figure.page,
                                    fmt::join(figure.page_box, ","));
    return result;
}

const std::string grey_square(16, '\x60');

}  // namespace

BOOST_FIXTURE_TEST_SUITE(pdf_layouts, PdfLayout)

BOOST_AUTO_TEST_CASE(an_article_gives_what_its_xml_would) {
    pdf = one_figure_article();
    const Findings found = read(1);
    Figure figure = found[0];
    BOOST_TEST(lies_at(figure, 2, {60, 80, 280, 240}));
    BOOST_TEST(figure.image ==
               fmt::format("{}/a.pdf#page=2&box={}", path.string(), fmt::join(figure.page_box, ",")));
    const Figure expected{.id = "10.1234/zoo.1_figure1",
                          .image = figure.image,
                          .label = "Figure 1",
                          .caption = "Growth of the tumour over ten weeks.",
                          .title = "Winter weights of river otters in the north",
                          .abstract =
                              "We followed forty otters through one winter and weighed them every week until "
                              "the ice had gone. Those that swam most lost least.",
                          .mentions = {"All of them grew steadily in the first weeks (Fig. 1)."},
                          .keywords = {"otter", "body mass"},
                          .article = "10.1234/zoo.1",
                          .doi = "10.1234/zoo.1",
                          .url = "https://doi.org/10.1234/zoo.1",
                          .authors = {"Ann Roe", "Bo van Dam", "Cy Poe"},
                          .license = "CC BY-NC",
                          .date = "2021-03-03",
                          .license_version = "4.0",
                          .license_url = "https://creativecommons.org/licenses/by-nc/4.0/",
                          .page = 2,
                          .page_box = figure.page_box};
    BOOST_TEST(figure_to_json(figure) == figure_to_json(expected));
    // The printed record can be read again.
    const Findings again({write("a.jsonl", figure_to_json(figure))});
    BOOST_TEST(figure_to_json(again[0]) == figure_to_json(figure));
    BOOST_TEST(again.warnings == Texts(), per_element());
    BOOST_TEST((again.image(0) == found.image(0)));
}

BOOST_AUTO_TEST_CASE(figures_side_by_side_and_across_the_columns) {
    pdf.page().chart({60, 80, 280, 200}).image({310, 80, 540, 180}, 4, grey_square);
    pdf.caption(50, 220, "Fig. 1", {"On the left."}).caption(310, 200, "Fig. 2", {"On the right."});
    pdf.prose(50, 260, 6).prose(310, 240, 8);
    pdf.chart({70, 400, 260, 560})
        .chart({340, 400, 540, 560})
        .text(50, 405, "A", 12, DrawnPdf::bold)
        .text(400, 573, "Weeks", 7, DrawnPdf::sans);
    pdf.caption(50, 595, "Fig. 3 |",
                {"Two panels, with a caption that is set in two",
                 "columns and runs on at the head of the next one, as"});
    pdf.text(265, 595, "some journals like to print the longer captions of", 8, DrawnPdf::sans)
        .text(265, 605, "wide figures.", 8, DrawnPdf::sans);
    const Findings found = read(3);
    BOOST_TEST(lies_at(found[0], 2, {60, 80, 280, 200}));
    BOOST_TEST(lies_at(found[1], 2, {310, 80, 540, 180}));
    BOOST_TEST(lies_at(found[2], 2, {50, 396, 540, 575}));
    BOOST_TEST(mentions(found[2].caption,
                        "next one, as some journals like to print the longer captions of wide figures."));
}

BOOST_AUTO_TEST_CASE(captions_beside_and_above_their_figures) {
    pdf.page().chart({220, 80, 540, 240}).caption(50, 88, "Figure 1", {"Beside the first."});
    pdf.chart({220, 270, 540, 430}).caption(50, 278, "Figure 2", {"Beside the second."}).prose(50, 480, 8);
    pdf.page().caption(50, 80, "Figure 3.", {"Above the third."}).chart({60, 95, 400, 250});
    pdf.caption(50, 275, "Figure 4.", {"Above the fourth."}).chart({60, 290, 400, 450}).prose(50, 500, 8);
    const Findings found = read(4);
    BOOST_TEST(lies_at(found[0], 2, {220, 80, 540, 240}));
    BOOST_TEST(lies_at(found[1], 2, {220, 270, 540, 430}));
    BOOST_TEST(lies_at(found[2], 3, {60, 95, 400, 250}));
    BOOST_TEST(lies_at(found[3], 3, {60, 290, 400, 450}));
}

BOOST_AUTO_TEST_CASE(a_caption_on_the_page_after_its_figure_and_one_that_runs_on) {
    pdf.page().chart({60, 80, 540, 700});
    pdf.page().caption(50, 80, "Figure 1.", {"It fills the page before."}).prose(50, 120, 20);
    pdf.chart({60, 480, 540, 700})
        .caption(50, 720, "Figure 2.",
                 {"This caption starts at the foot of one page, and it",
                  "has no room to say all that it has to say about the otters and"});
    pdf.page()
        .text(50, 80, "their weights until the head of the next one.", 8, DrawnPdf::sans)
        .prose(50, 120, 20);
    const Findings found = read(2);
    BOOST_TEST(lies_at(found[0], 2, {60, 80, 540, 700}));
    BOOST_TEST(found[1].caption.ends_with("the otters and their weights until the head of the next one."),
               found[1].caption);
}

BOOST_AUTO_TEST_CASE(a_caption_that_starts_beside_its_figure_and_ends_under_it) {
    pdf.page().chart({60, 80, 300, 140});
    pdf.caption(320, 88, "Figure 1.", Texts(7, "The otters were weighed in every week and"));
    pdf.text(50, 158,
             "then again in the spring, when the ice had gone from the river and all of the young ones were "
             "out of their holts.",
             8, DrawnPdf::sans)
        .prose(50, 200, 10);
    const Findings found = read(1);
    BOOST_TEST(found[0].caption.ends_with("out of their holts."), found[0].caption);
    BOOST_TEST(lies_at(found[0], 2, {60, 80, 300, 140}));
}

BOOST_AUTO_TEST_CASE(a_figure_over_two_pages_is_one) {
    pdf.page().chart({60, 80, 540, 700}).caption(250, 720, "Figure 1.", {"Cont."});
    pdf.page()
        .chart({60, 80, 540, 300})
        .caption(50, 320, "Figure 1.", {"All the otters."})
        .prose(50, 360, 10);
    const Findings found = read(1);
    BOOST_TEST(found[0].caption == "All the otters.");
    BOOST_TEST(lies_at(found[0], 3, {60, 80, 540, 300}));
}

BOOST_AUTO_TEST_CASE(tables_frames_and_running_heads_are_no_part_of_a_figure) {
    for (int page = 2; page <= 3; ++page) {
        pdf.page()
            .text(50, 40, fmt::format("Journal of Zoos, page {}", page), 8, DrawnPdf::sans)
            .image({500, 20, 540, 50}, 4, grey_square);
        if (page == 3) break;
        pdf.caption(50, 80, "Table 1.", {"Weights."});
        for (const double y : {90, 108, 170}) pdf.fill({50, y, 540, y + 0.5}, "0 0 0");
        for (const double y : {102, 122, 136, 150, 164}) pdf.text(55, y, "Otter", 8).text(300, y, "7.5", 8);
        pdf.raw("50 380 490 225 re S")
            .chart({150, 210, 450, 380})
            .caption(60, 405, "Figure 1", {"In a frame."})
            .prose(50, 460, 10);
    }
    pdf.chart({60, 70, 540, 300}).caption(50, 320, "Figure 2", {"Under the logo."}).prose(50, 360, 10);
    const Findings found = read(2);
    BOOST_TEST(lies_at(found[0], 2, {150, 210, 450, 380}));
    BOOST_TEST(lies_at(found[1], 3, {60, 70, 540, 300}));
}

BOOST_AUTO_TEST_CASE(a_sentence_that_starts_with_a_label_is_a_mention) {
    pdf = one_figure_article();
    pdf.page()
        .chart({60, 80, 280, 200})
        .text(50, 230, "Figure 2 shows how the otters grew over all the weeks.")
        .prose(50, 242, 3);
    pdf.text(50, 278, "That the youngest of them grew the most is clear from")
        .text(50, 290, "Figure 1. The others were weighed again in the spring.");
    const Findings found = read(1);
    BOOST_TEST(found[0].mentions.at(1) == "That the youngest of them grew the most is clear from Figure 1.");
}

BOOST_AUTO_TEST_CASE(ligatures_hyphens_and_powers) {
    pdf.page()
        .chart({60, 80, 280, 240})
        .prose(50, 330, 5)
        .text(50, 390, "The tumour-free otters had no in\2ammation at all.");
    pdf.caption(50, 260, "Figure 1.",
                {"The \1rst signs of in\2am-", "mation in otters that were tumour-", "free, per 10"});
    pdf.text(91.5, 277, "6", 5, DrawnPdf::sans);
    BOOST_TEST(read(1)[0].caption ==
               "The first signs of inflammation in otters that were tumour-free, per 10^6");
}

BOOST_AUTO_TEST_CASE(a_manuscript_with_line_numbers_and_its_figures_at_the_end) {
    pdf = {};
    const std::vector<Texts> pages{
        {"Winter weights of river otters", "Ann Roe, Bo van Dam and Cy Poe",
         "The otters were weighed in every week of the winter, and those",
         "that swam the most lost the least of their weight by the end of it",
         "(Figure 2). They were all let go again when the ice had melted."},
        {"Legends", "Figure 1. The river in which the otters were caught in the autumn, and",
         "the places of the traps.",
         "Figure 2. The weights of all of the otters in each week of the winter, by", "their age."}};
    for (int number = 1; const Texts& lines : pages) {
        pdf.page();
        for (double y = 120; const std::string& line : lines) {
            pdf.text(45, y, std::to_string(number), 10)
                .text(70, y, line, 12, number == 1 ? DrawnPdf::bold : DrawnPdf::serif);
            y += 26;
            ++number;
        }
    }
    pdf.page().image({100, 100, 500, 400}, 4, grey_square).page().chart({100, 100, 500, 500});
    const Findings found = read(2);
    BOOST_TEST(found[0].title == "Winter weights of river otters");
    BOOST_TEST(found[0].caption ==
               "The river in which the otters were caught in the autumn, and the places of the traps.");
    BOOST_TEST(
        mentions(found[1].mentions.at(0),
                 "and those that swam the most lost the least of their weight by the end of it (Figure 2)."));
    BOOST_TEST(lies_at(found[0], 3, {100, 100, 500, 400}));
    BOOST_TEST(lies_at(found[1], 4, {100, 100, 500, 500}));
}

BOOST_AUTO_TEST_CASE(turned_pages_and_figures_give_an_upright_picture) {
    const auto draw = [&](const char* label) {
        pdf.chart({100, 300, 500, 500}).caption(100, 520, label, {"Wider than it is high."});
    };
    pdf.page();
    draw("Figure 1.");
    // Both are printed upwards. The last page is shown turned, so that it can be read.
    for (const int rotation : {0, 90}) {
        pdf.page(rotation).raw("0 1 -1 0 700 100 cm");
        draw(rotation == 0 ? "Figure 2." : "Figure 3.");
    }
    const Findings found = read(3);
    BOOST_TEST(lies_at(found[1], 3, {200, 200, 400, 600}));
    BOOST_TEST(lies_at(found[2], 4, {200, 200, 600, 400}));
    // A PNG gives its width and height there.
    for (const size_t index : {1, 2})
        BOOST_TEST(found.image(index).substr(16, 8) == found.image(0).substr(16, 8));
}

BOOST_AUTO_TEST_CASE(a_scan_with_a_text_layer) {
    std::string pixels(150 * 200, '\xF0');
    for (int y = 25; y < 60; ++y) pixels.replace(y * 150 + 20, 50, 50, '\x50');
    pdf.page()
        .image({0, 0, 600, 800}, 150, pixels)
        .raw("3 Tr")
        .text(70, 262, "Ficure 1. A section of the liver.", 8)
        .prose(50, 300, 10);
    const Findings found = read(1);
    BOOST_TEST(found[0].caption == "A section of the liver.");
    BOOST_TEST(lies_at(found[0], 2, {80, 100, 280, 240}, 7));
}

BOOST_AUTO_TEST_CASE(labels_of_other_series) {
    const Texts labels{"Scheme 1.", "F I G U R E 2", "Figures 3-5.",
                       "Supplementary Figure S1:", "Figura 6 -"};
    for (const std::string& label : labels)
        pdf.page().chart({60, 80, 280, 240}).caption(50, 260, label, {"What the otters did."});
    pdf.page().prose(50, 80, 4).text(50, 128, "It is made as in Scheme 1. The third otter is in Fig. 4b.");
    const Findings found = read(labels.size());
    Texts read_labels;
    for (const SourceFigure& source : found.sources) read_labels.push_back(source.figure.label);
    BOOST_TEST(
        read_labels == (Texts{"Scheme 1", "FIGURE 2", "Figures 3-5", "Supplementary Figure S1", "Figura 6"}),
        per_element());
    BOOST_TEST(found[0].mentions == Texts{"It is made as in Scheme 1."}, per_element());
    BOOST_TEST(found[2].mentions == Texts{"The third otter is in Fig. 4b."}, per_element());
}

BOOST_AUTO_TEST_CASE(publishers_pdfs, *boost::unit_test::precondition(has_data)) {
    const std::string lines = read_file(data_path("literature/pdf-expected.jsonl"));
    double expected = 0, given = 0, placed = 0;
    for (size_t begin = 0; begin < lines.size(); begin = lines.find('\n', begin) + 1) {
        const auto article = nlohmann::json::parse(lines.substr(begin, lines.find('\n', begin) - begin));
        const Findings found({data_path("literature/pdf") / article["pdf"].get<std::string>()});
        given += found.ids.size();
        for (const nlohmann::json& figure : article["figures"]) {
            ++expected;
            placed += std::ranges::any_of(found.sources, [&](const SourceFigure& source) {
                return static_cast<bool>(lies_at(source.figure, figure["page"], figure["box"], 25));
            });
        }
    }
    BOOST_TEST(placed / expected > 0.9);
    BOOST_TEST(placed / given > 0.9);
}

BOOST_AUTO_TEST_SUITE_END()
