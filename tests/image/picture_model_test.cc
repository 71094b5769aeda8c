#include "learning/picture_model.h"

#include <hwy/targets.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>

#include "fovea/analysis_bytes.h"
#include "fovea/analyze.h"
#include "learning/type_cues.h"
#include "network/mobile_net.h"
#include "support/files.h"
#include "test_pictures.h"

using namespace fovea;
using namespace fovea::test;

namespace {

/// As pattern() in training/python/fovea_training/pictures/reference.py, whose channels are RGB.
cv::Mat3b pattern(int side, bool coloured) {
    cv::Mat3b bgr(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int tone = ((x - 50) * (x - 50) + (y - 80) * (y - 80)) / 40 + x / 2;
            for (int c = 0; c < 3; ++c) bgr(y, x)[2 - c] = (tone + (coloured ? 70 * c : 0)) % 230;
        }
    }
    return bgr;
}

/// Bars, or else a line through their tops, on axes with numbered ticks.
cv::Mat chart(bool bars) {
    cv::Mat pixels(360, 440, CV_8UC3, cv::Scalar::all(255));
    const cv::Scalar ink = cv::Scalar::all(0), blue(190, 110, 60);
    cv::polylines(pixels, std::vector<cv::Point>{{60, 20}, {60, 310}, {420, 310}}, false, ink, 2);
    const std::array tops{250, 170, 120, 100, 60};
    for (int i = 0; i < std::ssize(tops); ++i) {
        const int x = 100 + 70 * i;
        cv::putText(pixels, std::to_string(20 * i), {20, 315 - 70 * i}, cv::FONT_HERSHEY_SIMPLEX, 0.6, ink);
        cv::putText(pixels, std::to_string(i + 1), {x - 5, 335}, cv::FONT_HERSHEY_SIMPLEX, 0.6, ink);
        if (bars) cv::rectangle(pixels, {x - 22, tops[i]}, {x + 22, 309}, blue, cv::FILLED);
        if (!bars && i > 0) cv::line(pixels, {x - 70, tops[i - 1]}, {x, tops[i]}, blue, 2, cv::LINE_AA);
        if (!bars) cv::circle(pixels, {x, tops[i]}, 5, blue, cv::FILLED);
    }
    return pixels;
}

/// The named probabilities, with a little for every other type.
TypeScores scores(const std::map<std::string_view, float>& named) {
    TypeScores all{};
    for (size_t i = 0; i < all.size(); ++i)
        all[i] = named.contains(panel_type_names[i]) ? named.at(panel_type_names[i]) : 1e-4F;
    return all;
}

std::string type_of(const std::vector<TypeEvidence>& panels, std::string_view caption, size_t panel = 0) {
    return likeliest(likely_types(weigh_types(panels, caption).at(panel)));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(picture_model)

BOOST_AUTO_TEST_CASE(every_instruction_set_gives_pytorchs_outputs) {
    int compared = 0;
    std::ifstream lines(source_path("analyzers/image/models/reference/pictures.jsonl"));
    for (std::string line; std::getline(lines, line); ++compared) {
        const auto expected = nlohmann::json::parse(line);
        const auto error = [&](const cv::Mat1f& found, const char* name) {
            cv::Mat1f a, b;
            cv::normalize(found, a);
            cv::normalize(cv::Mat1f(expected[name].get<std::vector<float>>(), true).reshape(1, 1), b);
            return cv::norm(a, b);
        };
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            PictureReading reading = read_picture(pattern(expected["side"], expected["coloured"]));
            BOOST_TEST_CONTEXT(hwy::TargetName(target) << " at " << expected["side"]) {
                BOOST_TEST(error(cv::Mat1f(1, reading.types.size(), reading.types.data()), "types") < 1e-3);
                BOOST_TEST(error(reading.signature, "picture") < 1e-3);
                BOOST_TEST(error(region_signature(reading, {0.65F, 0.25F, 0.3F, 0.2F}), "region") < 1e-3);
            }
        }
        hwy::SetSupportedTargetsForTest(0);
    }
    BOOST_TEST(compared == 2);
}

BOOST_AUTO_TEST_CASE(a_network_that_is_cut_short_is_refused) {
    const std::string bytes = read_file(source_path("analyzers/image/models/picture-network.bin"));
    for (const size_t size : {size_t{0}, size_t{700}, bytes.size() - 1})
        BOOST_CHECK_THROW(MobileNet(std::string_view(bytes).substr(0, size)), CorruptError);
}

BOOST_AUTO_TEST_CASE(a_box_in_the_margin_has_a_signature) {
    const PictureReading reading = read_picture(chart(true));
    for (const cv::Rect2f box : {cv::Rect2f(-3, -3, 0.1F, 0.1F), {1, 1, 1e-6F, 1e-6F}, {-2, 0.5F, 5, 0}}) {
        const cv::Mat1f signature = region_signature(reading, box);
        BOOST_TEST((cv::checkRange(signature) && cv::norm(signature) > 0));
    }
}

BOOST_AUTO_TEST_CASE(drawn_charts_get_their_types_and_storage_keeps_them) {
    for (const bool bars : {true, false}) {
        const std::vector<LabelProbability> types = likely_types(read_picture(chart(bars)).types);
        BOOST_TEST(likeliest(types) == (bars ? "bar_chart" : "line_chart"));
        BOOST_TEST(!might_be_scan_or_photograph(types));
        BOOST_TEST(!is_pointed_into(types));
    }
    const Analysis stored =
        unserialise_analysis(serialise_analysis(analyze_figure({}, encoded(chart(true)))));
    BOOST_TEST(likeliest(stored.panels.at(0).types) == "bar_chart");
    BOOST_TEST(likeliest(stored.modality) == "diagram");
}

BOOST_AUTO_TEST_CASE(text_settles_a_doubt_but_does_not_overrule_the_picture) {
    const TypeScores doubt = scores({{"line_chart", 0.7F}, {"survival_curve", 0.3F}});
    BOOST_TEST(type_of({{doubt}}, "Outcome in the two groups.") == "line_chart");
    BOOST_TEST(type_of({{doubt}}, "Kaplan–Meier estimates.") == "survival_curve");
    BOOST_TEST(type_of({{doubt, "", "Months Number at risk"}}, "") == "survival_curve");
    BOOST_TEST(type_of({{scores({{"bar_chart", 0.99F}})}}, "Western blots, quantified.") == "bar_chart");

    const TypeScores grey = scores({{"ct", 0.5F}, {"mr", 0.5F}});
    const std::vector<TypeEvidence> two{{grey, "Axial CT"}, {grey, "T2-weighted image"}};
    BOOST_TEST(type_of(two, "(A) Axial CT. (B) T2-weighted image.", 0) == "ct");
    BOOST_TEST(type_of(two, "(A) Axial CT. (B) T2-weighted image.", 1) == "mr");
}

BOOST_AUTO_TEST_CASE(modality_follows_from_the_types) {
    const TypeScores ct = scores({{"ct", 0.99F}}), bars = scores({{"bar_chart", 0.5F}, {"gel", 0.49F}}),
                     cells =
                         scores({{"fluorescence", 0.3F}, {"light_micrograph", 0.3F}, {"photograph", 0.39F}});
    BOOST_TEST(likeliest(modality_of({cells}, {1})) == "photomicrograph");
    BOOST_TEST(likeliest(modality_of({bars, scores({{"tree", 0.99F}})}, {1, 1})) == "diagram");
    BOOST_TEST(likeliest(modality_of({ct, bars}, {1, 1})) == "mixed");
    BOOST_TEST(likeliest(modality_of({ct, bars}, {50, 1})) == "ct");
    const std::vector many(16, scores({{"ct", 0.9F}, {"mr", 0.1F}}));
    BOOST_TEST(likeliest(modality_of(many, std::vector(16, 1.F))) == "ct");
}

BOOST_AUTO_TEST_CASE(a_slight_chance_of_a_scan_counts_for_privacy_but_not_for_pointers) {
    const std::vector<LabelProbability> slight =
        likely_types(scores({{"schematic", 0.95F}, {"ultrasound", 0.05F}}));
    BOOST_TEST((might_be_scan_or_photograph(slight) && !is_pointed_into(slight)));
    BOOST_TEST(might_be_scan_or_photograph({}));
    const std::vector<LabelProbability> blot = likely_types(scores({{"gel", 0.99F}}));
    BOOST_TEST((!might_be_scan_or_photograph(blot) && is_pointed_into(blot)));
}

BOOST_AUTO_TEST_SUITE_END()
