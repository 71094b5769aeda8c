#include <boost/test/unit_test.hpp>

#include "fovea/index_upkeep.h"
#include "fovea/index_writer.h"
#include "fovea/searcher.h"
#include "support/files.h"
#include "support/random_figures.h"

using namespace fovea;

namespace {

struct Panels {
    struct Part {
        std::string type, caption;
        std::vector<std::string> words;
    };

    Panels() {
        IndexWriter writer(folder / "index");
        const auto add = [&](const std::string& id, const std::vector<Part>& parts) {
            Figure figure{id};
            Analysis analysis = random.analysis(0);
            analysis.modality = {{"diagram", 1}};
            analysis.panels.clear();
            for (const auto& [type, caption, words] : parts) {
                const int number = static_cast<int>(analysis.panels.size());
                const float left = 200.F * number;
                analysis.panels.push_back({.box = {left, 0, left + 200, 300},
                                           .label = std::string(1, static_cast<char>('A' + number)),
                                           .caption = caption,
                                           .descriptor = random.descriptor()});
                analysis.panels.back().types = {{type, 0.9F}};
                figure.caption += caption + ". ";
                for (size_t i = 0; i < words.size(); ++i)
                    analysis.words.push_back(
                        {words[i], {left + 40.F * i, 10, left + 40.F * i + 30, 20}, 0.9F, number, number});
            }
            writer.put(writer.prepare(figure, analysis));
        };
        add("apart", {{"gel", "Levels of ERK"}, {"bar_chart", "Levels of AKT"}});
        add("together", {{"bar_chart", "Levels of ERK"}, {"gel", "Levels of AKT"}});
        add("printed", {{"line_chart", "Growth", {"Days"}},
                        {"survival_curve", "Outcome", {"Hepatic", "relapse", "zebrq"}}});
        add("plain", {{"bar_chart", "Levels of AKT"}});
        for (int i = 0; i < 8; ++i) add("other" + std::to_string(i), {{"map", "Sampling sites of quagga"}});
        writer.commit();
    }

    SearchResult search(const std::string& text) const {
        return Searcher(folder / "index").search({.text = text, .facets = true});
    }
    std::string ids(const std::string& text) const {
        std::string all;
        for (const Hit& hit : search(text).hits) all += hit.id + ' ';
        return all;
    }

    test::ScratchFolder folder;
    test::RandomFigures random{5};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(panel_search, Panels)

BOOST_AUTO_TEST_CASE(a_type_and_a_subject_count_most_in_one_panel) {
    BOOST_TEST(ids("western blot of AKT") == "together apart plain ");
    BOOST_TEST(ids("western blot of ERK") == "apart together ");
    const Hit hit = search("western blot of AKT").hits.at(0);
    BOOST_TEST((hit.panel_label == "B" && hit.panel_type == "gel" && hit.panel == Box{200, 0, 400, 300}));
}

BOOST_AUTO_TEST_CASE(a_type_is_found_whatever_the_caption_calls_it) {
    BOOST_TEST(ids("Kaplan-Meier") == "printed ");
    BOOST_TEST(search("blot").total == 2);
    BOOST_TEST(ids("western blot") == "apart together ");
    BOOST_TEST(search("northern blot").total == 0);
    BOOST_TEST(search("forest plot").total == 0);
    BOOST_TEST(ids("figure_type:survival_curve") == "printed ");
    BOOST_CHECK_THROW(search("figure_type:gell"), RequestError);
    const std::vector<FacetCount> counts = search("AKT").facets.at("figure_type");
    BOOST_TEST((counts.at(0).value == "bar_chart" && counts[0].count == 3 && counts.at(1).count == 2));
}

BOOST_AUTO_TEST_CASE(a_gel_that_the_text_calls_another_kind_is_no_western_blot) {
    {
        IndexWriter writer(folder / "index");
        Analysis analysis = random.analysis(0);
        analysis.panels.at(0).types = {{"gel", 0.9F}};
        writer.put(writer.prepare({.id = "southern", .caption = "Southern blot"}, analysis));
        writer.commit();
    }
    BOOST_TEST(search("blot").total == 3);
    BOOST_TEST(ids("western blot") == "apart together ");
}

BOOST_AUTO_TEST_CASE(printed_words_are_searched_and_placed_but_never_suggested) {
    for (const char* text : {"liver", "inside:hepatic", "\"hepatic relapse\""})
        BOOST_TEST(ids(text) == "printed ", text);
    BOOST_TEST(ids("inside:outcome") == "");
    const Hit hit = search("relapses").hits.at(0);
    BOOST_REQUIRE(hit.words.size() == 1);
    BOOST_TEST((hit.words[0].text == "relapse" && hit.words[0].box == Box{240, 10, 270, 20}));
    BOOST_TEST((hit.snippet.field == "inside" && hit.panel_label == "B"));
    BOOST_TEST(search("zebra").suggestion == "");
    BOOST_TEST(search("quaga").suggestion == "quagga");
    BOOST_TEST(check_index(folder / "index").empty());
}

BOOST_AUTO_TEST_SUITE_END()
