#include <sstream>

#include "support/example_index.h"

using namespace fovea::test;
using Words = std::vector<std::string>;

namespace {

struct Searching {
    Words command(const Words& arguments) const {
        Words words{"fovea", "search", example.index};
        words.insert(words.end(), arguments.begin(), arguments.end());
        return words;
    }

    const ExampleIndex& example = ExampleIndex::get();
    std::string liver = example.collection / "examples/liver.jpg";
};

boost::test_tools::assertion_result has_trec_eval(boost::unit_test::test_unit_id) {
    return run({"sh", "-c", "command -v trec_eval || { echo 'skipping a test: no trec_eval' >&2; false; }"})
               .status == 0;
}

double measure(const std::string& name, const std::string& qrels, const std::string& run_text) {
    const ScratchFolder folder;
    const std::string line = output_of({"trec_eval", "-c", "-m", name, qrels, folder.write("run", run_text)});
    return std::stod(line.substr(line.rfind('\t')));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(search_command, Searching)

BOOST_AUTO_TEST_CASE(a_boxed_example_reranks_the_text_hits) {
    const auto result = nlohmann::json::parse(output_of(
        command({"lesion", "--image", liver, "--box", "86,206,140,260", "--json", "--limit", "3"})));
    BOOST_TEST(result["total"] > 6);
    BOOST_REQUIRE(result["hits"].size() == 3);
    for (const auto& hit : result["hits"]) {
        BOOST_TEST(hit["id"].get<std::string>().starts_with("liver-"));
        BOOST_TEST((hit["score"] > 0 && hit["score"] <= 1));
        BOOST_TEST((hit["parts"].contains("text") && hit["parts"].contains("region")));
        BOOST_TEST(hit["region"].size() == 4);
        BOOST_TEST(has(hit["snippet"], "<mark>"));
    }
}

BOOST_AUTO_TEST_CASE(an_indexed_image_finds_itself) {
    BOOST_TEST(has(output_of(command({"--image", example.collection / "images/brain-2.jpg"})), "1. brain-2"));
}

BOOST_AUTO_TEST_CASE(a_stored_optional_descriptor_is_selectable) {
    const ScratchFolder folder;
    output_of({"fovea", "index", folder / "index", example.figures, "--store", "cedd"});
    BOOST_TEST(has(output_of({"fovea", "search", folder / "index", "--descriptor", "cedd", "--image",
                              example.collection / "images/lung-2.jpg"}),
                   "1. lung-2"));
}

BOOST_AUTO_TEST_CASE(mistakes_are_named) {
    for (const auto& [arguments, message] : std::vector<std::pair<Words, std::string>>{
             {{"--image", liver, "--box", "5000,5000,6000,6000"}, "outside"},
             {{"--image", liver, "--box", "1,2,3"}, "X0,Y0,X1,Y1"},
             {{"--image", liver, "--box", "nan,2,3,4"}, "X0,Y0,X1,Y1"},
             {{"liver", "--box", "1,2,3,4"}, "--image"},
             {{"--image", "nowhere.png"}, "nowhere.png"},
             {{"--like", "liver-1", "--descriptor", "cedd"}, "--store"},
             {{"liver", "--filter", "colour=red"}, "colour"},
             {{"liver", "--ranking", "best"}, "best"},
             {{"liver", "--limit", "-1"}, "--limit"},
             {{}, "give some text"}}) {
        const Outcome outcome = run(command(arguments));
        BOOST_TEST(outcome.status != 0);
        BOOST_TEST(outcome.out.empty());
        BOOST_TEST(has(outcome.err, message), outcome.err);
    }
}

BOOST_AUTO_TEST_CASE(a_caption_cannot_command_the_terminal) {
    const ScratchFolder folder;
    output_of({"fovea", "index", folder / "index",
               folder.write("a.jsonl", R"({"id": "a", "caption": "red \u001b[2J \u009b2J"})")});
    const std::string shown = output_of({"fovea", "search", folder / "index", "red \xFF"});
    BOOST_TEST((has(shown, "2J") && !has(shown, "\033") && !has(shown, "\u009b")));
    BOOST_TEST(nlohmann::json::parse(
                   output_of({"fovea", "search", folder / "index", "\"red \xFF\"", "--json"}))["total"] == 1);
}

BOOST_AUTO_TEST_CASE(a_run_has_strictly_falling_scores) {
    for (const char* ranking : {"text", "paper", "fused"}) {
        std::istringstream lines(output_of(
            {"fovea", "run", example.index, example.collection / "topics.jsonl", "--ranking", ranking}));
        std::map<std::string, float> lowest;
        std::string topic, q0, id, rank, tag;
        for (float score = 0; lines >> topic >> q0 >> id >> rank >> score >> tag; lowest[topic] = score) {
            if (lowest.contains(topic)) BOOST_TEST(score < lowest[topic]);
        }
        BOOST_TEST(lowest.size() == 7);
    }
}

// The floors are the peers' figures on the same data, which any release must beat.
BOOST_AUTO_TEST_CASE(real_topics_rank_above_the_peers, *boost::unit_test::precondition(has_data) *
                                                           boost::unit_test::precondition(has_trec_eval)) {
    const ScratchFolder folder;
    output_of({"fovea", "index", folder / "index", data_path("radiology/figures.jsonl"), "--vocab",
               data_path("vocabularies/mesh.tsv")});
    const auto map_of = [&](const char* ranking) {
        return measure("map", data_path("radiology/qrels.txt"),
                       output_of({"fovea", "run", folder / "index", data_path("radiology/topics.jsonl"),
                                  "--ranking", ranking}));
    };
    const double text = map_of("text");
    BOOST_TEST(text > 0.401);
    BOOST_TEST(map_of("fused") > text);
}

BOOST_AUTO_TEST_SUITE_END()
