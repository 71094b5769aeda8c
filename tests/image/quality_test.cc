// Holds each quality that the manual measures within a small margin of its figure there.
#include <boost/crc.hpp>
#include <fstream>
#include <nlohmann/json.hpp>

#include "decode/decode_image.h"
#include "fovea/analysis_picture.h"
#include "fovea/analyze.h"
#include "fovea/bytes.h"
#include "fovea/plain_text.h"
#include "fovea/sub_captions.h"
#include "panels/panels.h"
#include "stages/stage.h"
#include "support/files.h"
#include "test_pictures.h"

using namespace fovea;
using namespace fovea::test;
using nlohmann::json;

namespace {

/// With `image` made absolute.
std::vector<json> records_of(const std::string& name) {
    std::vector<json> records;
    std::ifstream lines(data_path(name));
    for (std::string line; std::getline(lines, line);) {
        json& record = records.emplace_back(json::parse(line));
        record["image"] = (data_path(name).parent_path() / record["image"].get<std::string>()).string();
    }
    return records;
}

Figure figure_of(const json& record) {
    return {.image = record["image"].get<std::string>(), .caption = record.value("caption", "")};
}

struct Share {
    void add(bool outcome) {
        yes += int(outcome);
        ++all;
    }
    double value() const { return yes / all; }
    double yes = 0, all = 0;
};

cv::Point2f point_in(const json& pair) {
    return {pair[0].get<float>(), pair[1].get<float>()};
}

cv::Point2f tip_of(const Pointer& pointer) {
    return {pointer.tip.x, pointer.tip.y};
}

/// Within 45 degrees, if the label has a direction.
bool points_alike(const json& label, const Pointer& pointer) {
    if (!label.contains("tail") || label["tail"].is_null()) return true;
    if (!pointer.tail) return false;
    const cv::Point2f wanted = point_in(label["tip"]) - point_in(label["tail"]),
                      found = tip_of(pointer) - cv::Point2f(pointer.tail->x, pointer.tail->y);
    return wanted.dot(found) >= std::sqrt(0.5) * cv::norm(wanted) * cv::norm(found);
}

/// The sum over the true regions of area times the best intersection over union with a found region.
double covered_pixels(const cv::Mat1i& truth, const cv::Mat1i& found) {
    double most_true = 0, most_found = 0;
    cv::minMaxIdx(truth, nullptr, &most_true);
    cv::minMaxIdx(found, nullptr, &most_found);
    cv::Mat1d both(int(most_true) + 1, int(most_found) + 1, 0.0), true_areas, found_areas;
    const int *a = truth[0], *b = found[0];
    double* const counts = both[0];
    for (const int* const end = a + truth.total(); a != end; ++a, ++b) ++counts[*a * both.cols + *b];
    cv::reduce(both, true_areas, 1, cv::REDUCE_SUM);
    cv::reduce(both, found_areas, 0, cv::REDUCE_SUM);
    double covered = 0;
    for (int i = 0; i < both.rows; ++i) {
        double best = 0;
        for (int j = 0; j < both.cols; ++j)
            best = std::max(best, both(i, j) / std::max(1.0, true_areas(i) + found_areas(j) - both(i, j)));
        covered += true_areas(i) * best;
    }
    return covered;
}

}  // namespace

/// An improvement fails too, so that the manual is brought up to date.
#define CHECK_NEAR(measured, documented, margin)                \
    BOOST_TEST(std::abs((measured) - (documented)) <= (margin), \
               #measured " is " << (measured) << ", not " << (documented))

BOOST_AUTO_TEST_SUITE(quality, *boost::unit_test::precondition(has_data))

BOOST_AUTO_TEST_CASE(pointers_and_their_regions_on_the_test_set) {
    Share precision, recall, kind, general, specific;
    for (const json& record : records_of("radiology/pointers-test.jsonl")) {
        const Figure figure = figure_of(record);
        Analysis analysis = analyze_figure(figure, read_file(figure.image));
        std::vector<Pointer>& unmatched = analysis.pointers;
        const double reach = std::max(15.0, 0.025 * std::max(analysis.width, analysis.height));
        std::vector<cv::Point2f> ignored;
        for (const json& label : record["pointers"]) {
            const cv::Point2f tip = point_in(label["tip"]);
            if (label["kind"] == "ignore") {
                ignored.push_back(tip);
                continue;
            }
            const auto distance = [&](const Pointer& pointer) {
                return points_alike(label, pointer) ? cv::norm(tip_of(pointer) - tip) : HUGE_VAL;
            };
            const auto nearest = std::ranges::min_element(unmatched, {}, distance);
            const bool matched = nearest != unmatched.end() && distance(*nearest) <= reach;
            recall.add(matched);
            if (!matched) continue;
            precision.add(true);
            kind.add(label["kind"].get<std::string>() == pointer_kind_names.at(size_t(nearest->kind)));
            if (const json target = label.value("target", json()); !target.is_null()) {
                const auto [x0, y0, x1, y1] = target.get<std::array<float, 4>>();
                general.add(overlap(nearest->roi.box, {x0, y0, x1, y1}) >= 0.1F);
                specific.add(overlap(nearest->roi.box, {x0, y0, x1, y1}) >= 0.4F);
            }
            unmatched.erase(nearest);
        }
        for (const Pointer& pointer : unmatched) {
            const auto is_near = [&](cv::Point2f tip) {
                return cv::norm(tip_of(pointer) - tip) <= 2 * reach;
            };
            if (std::ranges::none_of(ignored, is_near)) precision.add(false);
        }
    }
    CHECK_NEAR(precision.value(), 0.955, 0.01);
    CHECK_NEAR(recall.value(), 0.914, 0.01);
    CHECK_NEAR(kind.value(), 0.985, 0.01);
    CHECK_NEAR(general.value(), 0.904, 0.02);
    CHECK_NEAR(specific.value(), 0.533, 0.02);
}

BOOST_AUTO_TEST_CASE(words_and_pointers_of_the_literature) {
    Share recall, false_pointers, true_pointers;
    for (const json& record : records_of("literature/labels-test.jsonl")) {
        const Figure figure = figure_of(record);
        std::set<std::string> read;
        const Analysis analysis = analyze_figure(figure, read_file(figure.image));
        (record["pointers"] == 0 ? false_pointers : true_pointers).add(!analysis.pointers.empty());
        for (const Word& word : analysis.words) {
            read.insert(name_key(word.text));
            for (const std::string_view part : split_list(word.text, "-/.,:;()[]+=%<>*'&"))
                read.insert(name_key(part));
        }
        for (const json& word : record["words"]) recall.add(read.contains(name_key(word.get<std::string>())));
    }
    CHECK_NEAR(recall.value(), 0.859, 0.02);
    CHECK_NEAR(false_pointers.value(), 0.023, 0.015);
    CHECK_NEAR(true_pointers.value(), 0.636, 0.05);
}

BOOST_AUTO_TEST_CASE(segmentation_covering) {
    constexpr int best_threshold = 156;
    double covered = 0, pixels = 0;
    for (const auto& entry : std::filesystem::directory_iterator(data_path("segmentation/images"))) {
        const std::string png = contour_map_png(read_file(entry.path()));
        const cv::Mat map = cv::imdecode(std::vector<uchar>(png.begin(), png.end()), cv::IMREAD_GRAYSCALE);
        cv::Mat1i cells, found(map.size() / 2);
        cv::connectedComponents(map <= best_threshold, cells, 4);
        for (int y = 0; y < found.rows; ++y) {
            for (int x = 0; x < found.cols; ++x) found(y, x) = cells(2 * y + 1, 2 * x + 1);
        }
        const std::string prefix = entry.path().stem().string() + '-';
        for (const auto& truth : std::filesystem::directory_iterator(data_path("segmentation/truth"))) {
            if (!truth.path().filename().string().starts_with(prefix)) continue;
            covered += covered_pixels(cv::imread(truth.path(), cv::IMREAD_UNCHANGED), found);
            pixels += double(found.total());
        }
    }
    CHECK_NEAR(covered / pixels, 0.555, 0.005);
}

BOOST_AUTO_TEST_CASE(panel_counts_on_the_half_that_was_not_used_for_training) {
    Share right, of_several;
    for (const json& record : records_of("modality/figures.jsonl")) {
        if (!record.contains("panels") || hash_bytes(record["id"].get<std::string>()) % 2 == 0) continue;
        const Figure figure = figure_of(record);
        const size_t wanted = record["panels"],
                     found = split_panels(decode_image(read_file(figure.image)).pixels,
                                          split_caption(figure.caption))
                                 .frames.size();
        right.add(found == wanted);
        if (wanted > 1) of_several.add(found == wanted);
    }
    CHECK_NEAR(right.value(), 0.914, 0.01);
    CHECK_NEAR(of_several.value(), 0.772, 0.015);
}

BOOST_AUTO_TEST_CASE(panels_of_the_literature_as_score_figures_counts_them) {
    Share whole, letters;
    double matched = 0, boxes = 0;
    for (const json& record : records_of("literature/labels-test.jsonl")) {
        const Figure figure = figure_of(record);
        const std::string bytes = read_file(figure.image);
        const AnalysisOptions options;
        Analysis analysis;
        Workspace work(analysis, figure, options, [&] { return std::string_view(bytes); });
        analysis.stages["panels"].notes = panels_stage.run(work).value().notes;
        sub_captions_stage.run(work);
        const std::vector<Panel>& found = analysis.panels;
        if (record["panels"].size() == 1) {
            whole.add(found.size() == 1);
            continue;
        }
        std::set<const Panel*> hits;
        for (const json& panel : record["panels"]) {
            const json& box = panel["box"];
            const auto shared = [&](const Panel& each) {
                return overlap(each.box, {box[0], box[1], box[2], box[3]});
            };
            const Panel& best = *std::ranges::max_element(found, {}, shared);
            if (shared(best) >= 0.6F) hits.insert(&best);
            if (const std::string letter = panel["letter"]; !letter.empty())
                letters.add(shared(best) >= 0.6F && lower_case(best.label) == lower_case(letter));
        }
        matched += double(hits.size());
        boxes += double(found.size() + record["panels"].size());
    }
    CHECK_NEAR(2 * matched / boxes, 0.865, 0.015);
    CHECK_NEAR(whole.value(), 0.973, 0.02);
    CHECK_NEAR(letters.value(), 0.883, 0.015);
}

BOOST_AUTO_TEST_CASE(modality_of_the_held_out_fifth) {
    Share from_image, from_both;
    for (const json& record : records_of("modality/figures.jsonl")) {
        const Figure figure = figure_of(record);
        // As DataSets in training/python chooses it.
        const std::string folder = std::filesystem::path(figure.image).parent_path().filename(),
                          article = folder == "images"
                                        ? record.value("article", record["id"].get<std::string>())
                                        : folder;
        boost::crc_32_type crc;
        crc.process_bytes(article.data(), article.size());
        if (crc.checksum() % 5 != 0) continue;
        const std::string image = read_file(figure.image),
                          wanted = record["modality"] == "gel" ? "diagram" : record["modality"];
        const Analysis plain = analyze_figure({}, image);
        from_image.add(likeliest(plain.modality) == wanted);
        from_both.add(likeliest(analyze_figure(figure, image).modality) == wanted);
        if (from_image.all > 5) continue;
        cv::Mat changed;
        cv::flip(decode_image(image).pixels, changed, 1);
        cv::copyMakeBorder(changed, changed, 30, 30, 50, 50, cv::BORDER_CONSTANT, cv::Scalar::all(255));
        BOOST_TEST(cosine(plain.whole, describe_example(encoded(changed)).whole) > 0.85F);
    }
    CHECK_NEAR(from_image.value(), 0.936, 0.02);
    CHECK_NEAR(from_both.value(), 0.939, 0.02);
}

BOOST_AUTO_TEST_CASE(types_of_the_literatures_panels) {
    Share right;
    for (const json& record : records_of("literature/labels-test.jsonl")) {
        const Figure figure = figure_of(record);
        const Analysis found = analyze_figure(figure, read_file(figure.image));
        for (const json& panel : record["panels"]) {
            const auto [x0, y0, x1, y1] = panel["box"].get<std::array<float, 4>>();
            const Box box{x0, y0, x1, y1};
            const auto nearest = std::ranges::max_element(
                found.panels, {}, [&](const Panel& p) { return overlap(p.box, box); });
            right.add(overlap(nearest->box, box) > 0 &&
                      likeliest(nearest->types) == panel["type"].get<std::string>());
        }
    }
    CHECK_NEAR(right.value(), 0.698, 0.02);
}

BOOST_AUTO_TEST_CASE(modality_from_captions_alone) {
    Share coverage, precision;
    for (const json& record : records_of("modality/figures.jsonl")) {
        const Figure figure = figure_of(record);
        if (figure.caption.empty()) continue;
        const std::string found = likeliest(analyze_figure(figure, std::nullopt).modality),
                          wanted = record["modality"];
        coverage.add(!found.empty());
        if (!found.empty()) precision.add(found == (wanted == "gel" ? "diagram" : wanted));
    }
    CHECK_NEAR(coverage.value(), 0.484, 0.02);
    CHECK_NEAR(precision.value(), 0.942, 0.01);
}

BOOST_AUTO_TEST_SUITE_END()
