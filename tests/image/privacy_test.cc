// Names and dates that are burnt into pictures must be in no part of an analysis.
#include "words/privacy.h"

#include <fstream>
#include <nlohmann/json.hpp>

#include "fovea/analysis_bytes.h"
#include "lettered_pictures.h"
#include "support/files.h"

using namespace fovea;
using namespace fovea::test;

namespace {

const cv::Size size(520, 480);

cv::Mat grainy(cv::Mat picture) {
    cv::Mat grain(picture.size(), CV_8U);
    cv::RNG(1).fill(grain, cv::RNG::UNIFORM, 0, 14);
    cv::cvtColor(grain, grain, cv::COLOR_GRAY2BGR);
    cv::add(picture, grain, picture, grey_of(picture) > 0);
    return picture;
}

/// An axial slice on black.
cv::Mat scan() {
    cv::Mat picture(size, CV_8UC3, cv::Scalar::all(0));
    cv::ellipse(picture, {260, 250}, {210, 150}, 0, 0, 360, cv::Scalar::all(110), cv::FILLED);
    for (const int x : {170, 350})
        cv::ellipse(picture, {x, 240}, {65, 100}, 0, 0, 360, cv::Scalar::all(25), cv::FILLED);
    cv::circle(picture, {260, 335}, 28, cv::Scalar::all(230), cv::FILLED);
    cv::GaussianBlur(picture, picture, {}, 2);
    return grainy(picture);
}

/// A patch of skin.
cv::Mat photograph() {
    cv::Mat picture = blotches(size, 2) * 0.3 + cv::Scalar(40, 60, 110);
    cv::circle(picture, {260, 250}, 60, {50, 50, 120}, cv::FILLED);
    cv::GaussianBlur(picture, picture, {}, 5);
    return grainy(picture);
}

/// A name, a date and initials in three lines, of which the first is centred on `at`.
cv::Mat with_patient(cv::Mat picture, cv::Point2f at, double tone) {
    print_text(picture, "Margaret HOBSON", at, tone, 0, 0.6);
    print_text(picture, "14-Aug-1957 Born", at + cv::Point2f(0, 22), tone, 0, 0.6);
    print_text(picture, "MKH", at + cv::Point2f(0, 44), tone, 0, 0.6);
    return picture;
}

cv::Mat titled_plot() {
    cv::Mat plot = empty_plot();
    print_text(plot, "Survival", {420, 420});
    return plot;
}

cv::Mat in_a_row(const std::vector<cv::Mat>& pictures) {
    cv::Mat row;
    cv::hconcat(pictures, row);
    return row;
}

cv::Mat paper(int width) {
    return {size.height, width, CV_8UC3, cv::Scalar::all(255)};
}

/// The secrets that are anywhere in the stored bytes or the stages' notes.
std::string leaks_of(const Analysis& analysis) {
    std::string stored = serialise_analysis(analysis), leaks;
    for (const auto& [name, record] : analysis.stages) stored += record.notes;
    for (const char* secret : {"argaret", "HOBSON", "Aug-", "1957", "Born", "MKH"}) {
        if (stored.find(secret) != std::string::npos) leaks.append(secret).append(" ");
    }
    return leaks;
}

/// Whether there is anything to leak.
bool is_legible(const cv::Mat& picture) {
    Analysis unguarded{.panels = {{}}, .words = words_in(picture)};
    return !leaks_of(unguarded).empty();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(privacy)

BOOST_AUTO_TEST_CASE(a_patient_in_or_beside_a_picture_is_never_kept) {
    const cv::Mat named_scan = with_patient(scan(), {130, 24}, 255);
    cv::Mat inset = titled_plot();
    cv::resize(scan(), inset(cv::Rect(110, 90, 130, 120)), {130, 120});
    const std::map<std::string, cv::Mat> figures{
        {"scan", named_scan},
        {"inverted scan", cv::Scalar::all(255) - named_scan},
        {"scanner's screen", with_patient(cv::Mat(size, CV_8UC3, cv::Scalar::all(0)), {260, 200}, 255)},
        {"photograph", with_patient(photograph(), {130, 410}, 255)},
        {"beside a scan", in_a_row({scan(), with_patient(paper(240), {120, 200}, 0)})},
        {"between pictures", in_a_row({scan(), with_patient(paper(260), {130, 200}, 0), photograph()})},
        {"scan and plot", in_a_row({named_scan, paper(30), titled_plot()})},
        {"scan inset in a plot", with_patient(inset, {180, 18}, 0)}};
    // The parts of a date are in the caption, but not the date.
    const Figure figure{.caption = "Of 14 patients seen since Aug, in 1957."};
    for (const auto& [name, picture] : figures) {
        BOOST_TEST_CONTEXT(name) {
            BOOST_TEST(is_legible(picture));
            BOOST_TEST(leaks_of(analyze_figure(figure, encoded(picture))) == "");
        }
    }
}

BOOST_AUTO_TEST_CASE(nor_is_one_on_a_real_scan_or_photograph, *boost::unit_test::precondition(has_data)) {
    std::ifstream records(data_path("modality/figures.jsonl"));
    int number = 0, legible = 0;
    for (std::string line; std::getline(records, line);) {
        const nlohmann::json record = nlohmann::json::parse(line);
        const std::string modality = record["modality"];
        const auto* kind = std::ranges::find(modality_names, modality);
        if (!(kind < modality_names.begin() + 6 || modality == "photograph") || ++number % 8 != 0) continue;
        cv::Mat picture = cv::imread(data_path("modality") / record["image"].get<std::string>());
        if (std::min(picture.rows, picture.cols) < 240) continue;
        if (number % 16 == 0)
            cv::copyMakeBorder(picture, picture, 76, 0, 0, 0, cv::BORDER_CONSTANT, cv::Scalar::all(255));
        with_patient(picture, {120, 14}, cv::mean(picture(cv::Rect(0, 0, 240, 70)))[1] < 128 ? 255 : 0);
        legible += int(is_legible(picture));
        BOOST_TEST(leaks_of(analyze_figure({}, encoded(picture))) == "", record["id"]);
    }
    BOOST_TEST(legible > 60);
}

BOOST_AUTO_TEST_CASE(a_plot_keeps_its_words_even_with_a_scan_in_the_figure) {
    BOOST_TEST(leaks_of(analyze_figure({}, encoded(with_patient(empty_plot(), {300, 90}, 0)))) != "");
    const Analysis both = analyze_figure({}, encoded(in_a_row({scan(), paper(30), titled_plot()})));
    BOOST_TEST_REQUIRE(both.words.size() == 1U);
    BOOST_TEST(both.words[0].text == "Survival");
    BOOST_TEST(both.panels.at(both.words[0].panel).box.x0 > size.width);
}

BOOST_AUTO_TEST_CASE(guarded_words_follow_the_article_with_or_without_the_image) {
    cv::Mat picture = titled_plot();
    cv::resize(photograph(), picture(cv::Rect(110, 70, 130, 120)), {130, 120});
    print_text(picture, "Melanoma", {175, 40}, 0, 0, 0.6);
    const std::string image = encoded(picture);
    const Figure published{.mentions = {"The melanoma grew."}};
    Analysis analysis = analyze_figure(published, image);
    BOOST_TEST(texts_of(analysis.words).contains("Melanoma"));

    update_analysis(analysis, {}, [] { return std::nullopt; }, {});
    BOOST_TEST(!texts_of(analysis.words).contains("Melanoma"));
    BOOST_TEST((texts_of(analysis.words) == texts_of(analyze_figure({}, image).words)));

    update_analysis(analysis, published, [&] { return std::optional(image); }, {});
    BOOST_TEST(texts_of(analysis.words).contains("Melanoma"));
}

BOOST_AUTO_TEST_CASE(text_is_guarded_by_the_types_of_the_panels_around_it) {
    const Box left{0, 0, 400, 400}, right{600, 0, 1000, 400};
    const Box near_left{610, 100, 700, 140}, far_right{900, 100, 990, 110}, in_gutter{540, 100, 590, 110};
    const PrivacyMap with_photograph{{{left, Exposure::personal}, {right, Exposure::drawing}}};
    BOOST_TEST(with_photograph.guards(near_left, 40));
    BOOST_TEST(with_photograph.guards(in_gutter, 10));
    BOOST_TEST(!with_photograph.guards(far_right, 10));

    const PrivacyMap with_margin{
        {{{0, 0, 780, 400}, Exposure::scan}, {{800, 0, 1000, 400}, Exposure::drawing}}};
    BOOST_TEST(with_margin.guards(far_right, 10));

    const Box on_left{100, 100, 200, 110}, corner{340, 340, 400, 400};
    BOOST_TEST((PrivacyMap{{{left, Exposure::unsure}}, {{corner, true}}}.guards(on_left, 10)));
    BOOST_TEST(!(PrivacyMap{{{left, Exposure::unsure}}}.guards(on_left, 10)));
    BOOST_TEST((PrivacyMap{{{left, Exposure::drawing}}, {{left, true}}}.guards(on_left, 10)));
    BOOST_TEST(!(PrivacyMap{{{left, Exposure::specimen}}, {{left, true}}}.guards(on_left, 10)));
}

BOOST_AUTO_TEST_SUITE_END()
