#include "drawn_arrows.h"
#include "fovea/analysis_bytes.h"
#include "fovea/analyze.h"
#include "test_pictures.h"

using namespace fovea;
using namespace fovea::test;

namespace {

/// Two panels with a white gutter. An arrow in the left one points at a dark lesion.
std::string compound_image() {
    cv::Mat pixels(360, 820, CV_8UC3, white);
    tissue({400, 360}).copyTo(pixels(cv::Rect(0, 0, 400, 360)));
    blotches({400, 360}, 3).copyTo(pixels(cv::Rect(420, 0, 400, 360)));
    cv::ellipse(pixels, {240, 180}, {42, 30}, 0, 0, 360, cv::Scalar::all(50), cv::FILLED, cv::LINE_AA);
    fill(pixels, turned(block_arrow, 0, {194, 180}), white);
    return encoded(pixels);
}

/// Everything but the records.
std::string results_of(Analysis analysis) {
    analysis.stages.clear();
    return serialise_analysis(analysis) + analysis.thumbnail;
}

struct Stored {
    /// Updates `analysis`, and gives the number of times that the image was asked for.
    int update(bool image_exists = true) {
        int loads = 0;
        const auto load = [&] {
            ++loads;
            return image_exists ? std::optional(image) : std::nullopt;
        };
        update_analysis(analysis, figure, load, options);
        return loads;
    }
    bool equals_new_analysis() const {
        const Analysis fresh = analyze_figure(figure, image, options);
        return results_of(analysis) == results_of(fresh) && analysis.stages == fresh.stages;
    }

    std::string image = compound_image();
    Figure figure{.caption = "(A) CT shows a cyst (arrow). (B) The resected specimen."};
    AnalysisOptions options{.thumbnail = true};
    const Analysis first = analyze_figure(figure, image, options);
    Analysis analysis = first;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(stages, Stored)

BOOST_AUTO_TEST_CASE(each_stage_is_redone_alone) {
    const std::map<std::string, std::pair<int, std::function<void()>>> loads_and_damage{
        {"pointers", {1, [&] { analysis.pointers.at(0).colour = "red"; }}},
        {"panels", {1, [&] { analysis.panels.at(1).box = {}; }}},
        {"sub_captions", {0, [&] { analysis.panels.at(1).caption = "old"; }}},
        {"pointer_regions", {1, [&] { analysis.stages["pointer_regions"].notes.clear(); }}},
        {"descriptors", {1, [&] { analysis.whole = analysis.pointers.at(0).roi.descriptor = {}; }}},
        {"picture_types", {1, [&] { analysis.stages["picture_types"].notes.clear(); }}},
        {"types", {0, [&] { analysis.modality = analysis.panels.at(1).types = {}; }}},
        {"words", {1, [&] { analysis.words = {{"old"}}; }}},
        {"utility", {0, [&] { analysis.utility.clear(); }}},
        {"features", {1, [&] { analysis.features = {}; }}},
        {"thumbnail", {1, [&] { analysis.thumbnail.clear(); }}}};
    for (const auto& [name, version] : stage_versions(options)) {
        BOOST_TEST_CONTEXT(name) {
            BOOST_TEST(first.stages.at(name).version == version);
            const auto& [loads, damage] = loads_and_damage.at(name);
            analysis = first;
            damage();
            analysis.stages[name].version = "older";
            BOOST_TEST(update() == loads);
            BOOST_TEST((results_of(analysis) == results_of(first) && analysis.stages == first.stages));

            // Damage to another stage's result survives, so that stage did not run.
            analysis.stages[name].version = "older";
            analysis.regions.clear();
            analysis.pointers.at(0).colour = "red";
            update();
            BOOST_TEST(analysis.regions.empty() == (name != "descriptors"));
            BOOST_TEST((analysis.pointers.at(0).colour == "red") == (name != "pointers"));
        }
    }
}

BOOST_AUTO_TEST_CASE(text_that_no_pixel_stage_reads_loads_no_image) {
    BOOST_TEST(update() == 0);
    figure.title = "Another title";
    figure.license = "cc0";
    BOOST_TEST(update() == 0);
    figure.caption = "(A) MRI shows a cyst (arrow). (B) The scar two years after surgery.";
    BOOST_TEST(update() == 0);
    BOOST_TEST(analysis.panels.at(1).caption.starts_with("The scar"));
    BOOST_TEST(equals_new_analysis());
}

BOOST_AUTO_TEST_CASE(changed_cues_and_options_give_what_a_new_analysis_gives) {
    const std::vector<std::function<void()>> changes{
        [&] { figure.caption = "(A) CT shows a huge mass (white arrow). (B) The resected specimen."; },
        [&] { figure.caption = "A huge mass (white arrow)."; },
        [&] { figure = {.mentions = {"A small stone (arrow) is seen."}}; },
        [&] { options.selector = RegionSelector::square; },
        [&] { options.extras = {"cedd"}; },
        [&] { options.extras.clear(); },
        [&] {
            analysis.stages = {{"descriptors", {descriptor_model_id()}}, {"retired", {"1"}}};
        }};
    for (size_t i = 0; i < changes.size(); ++i) {
        changes[i]();
        BOOST_TEST(update() == 1, "change " << i);
        BOOST_TEST(equals_new_analysis(), "change " << i);
    }
}

BOOST_AUTO_TEST_CASE(an_image_may_arrive_later) {
    analysis = analyze_figure(figure, std::nullopt, options);
    update(false);
    BOOST_TEST(!analysis.has_image());
    update();
    BOOST_TEST(equals_new_analysis());
}

BOOST_AUTO_TEST_CASE(without_records_or_image_everything_is_kept) {
    analysis.stages = {{"descriptors", {descriptor_model_id()}}};
    analysis.thumbnail.clear();
    const Analysis before = analysis;
    BOOST_TEST(update(false) == 1);
    BOOST_TEST((results_of(analysis) == results_of(before)));
    BOOST_TEST((analysis.stages.at("descriptors") == StageRecord{descriptor_model_id()}));
    for (const char* name : {"pointers", "panels", "types"})
        BOOST_TEST(!analysis.stages.contains(name), name);
}

BOOST_AUTO_TEST_CASE(stale_descriptors_come_from_the_thumbnail_until_the_image_is_back) {
    analysis.stages["descriptors"].version = analysis.stages["pointers"].version = "older";
    analysis.whole = analysis.panels.at(1).descriptor = analysis.pointers.at(0).roi.descriptor = {};
    update(false);
    BOOST_TEST(analysis.stages.at("descriptors").from_thumbnail);
    BOOST_TEST(analysis.stages.at("descriptors").version == descriptor_model_id());
    BOOST_TEST(analysis.stages.at("pointers").version == "older");
    BOOST_TEST((analysis.pointers.at(0).roi.box == first.pointers.at(0).roi.box));
    BOOST_TEST((analysis.panels.at(1).box == first.panels.at(1).box));
    BOOST_TEST(cosine(analysis.whole, first.whole) > 0.8F);
    BOOST_TEST(cosine(analysis.panels.at(1).descriptor, first.panels.at(1).descriptor) > 0.8F);
    BOOST_TEST(cosine(analysis.pointers.at(0).roi.descriptor, first.pointers.at(0).roi.descriptor) > 0.8F);

    options.extras = {"cedd"};
    update(false);
    BOOST_TEST(analysis.pointers.at(0).roi.descriptor.extras.contains("cedd"));
    BOOST_TEST(update() == 1);
    BOOST_TEST(equals_new_analysis());
}

BOOST_AUTO_TEST_CASE(missing_types_come_from_the_thumbnail) {
    analysis.stages.erase("picture_types");
    analysis.panels.at(0).types.clear();
    update(false);
    BOOST_TEST(analysis.stages.at("picture_types").from_thumbnail);
    BOOST_TEST(likeliest(analysis.panels.at(0).types) == likeliest(first.panels.at(0).types));
    update();
    BOOST_TEST(equals_new_analysis());
}

BOOST_AUTO_TEST_CASE(a_damaged_image_changes_nothing) {
    analysis.stages["thumbnail"].version = "older";
    figure.caption = "(A) MRI shows a cyst (arrow). (B) The scar.";
    image.resize(image.size() / 2);
    CHECK_REFUSED(update(), "truncated");
    BOOST_TEST((results_of(analysis) == results_of(first)));
}

BOOST_AUTO_TEST_SUITE_END()
