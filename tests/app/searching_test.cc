#include <fmt/format.h>

#include <sstream>

#include "fovea/add_example.h"
#include "fovea/cascade.h"
#include "fovea/index_format.h"
#include "fovea/read_topics.h"
#include "fovea/searcher.h"
#include "fovea/text_query.h"
#include "support/example_index.h"

using namespace fovea;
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
        float score = 0;
        while (lines >> topic >> q0 >> id >> rank >> score >> tag) {
            if (lowest.contains(topic)) BOOST_TEST(score < lowest[topic]);
            lowest[topic] = score;
        }
        BOOST_TEST(lowest.size() == 7);
    }
}

BOOST_AUTO_TEST_CASE(a_beir_collection_is_indexed_run_tuned_and_scored_as_it_is) {
    const ScratchFolder folder;
    const std::string index = folder / "index";
    const Outcome indexed =
        run({"fovea", "index", index,
             folder.write("corpus.jsonl",
                          R"({"_id": "d1", "title": "Okapis", "text": "They eat leaves.", "metadata": {}}
{"_id": "d2", "title": "", "text": "Quaggas eat grass.", "metadata": {"url": "x"}})")});
    BOOST_TEST((indexed.status == 0 && !has(indexed.err, "metadata")), indexed.err);
    const std::string topics = folder.write("queries.jsonl", R"({"_id": "1", "text": "okapi", "metadata": {}}
{"_id": "2", "text": "eat grass", "metadata": {}})");
    const std::string qrels = folder.write("test.tsv", "query-id\tcorpus-id\tscore\n1\td1\t1\n2\td1\t1\n");
    const std::string weights =
        folder.write("weights.json", output_of({"fovea", "tune", index, topics, qrels, "--folds", "2"}));
    const std::string ranked =
        folder.write("a_&|,b", output_of({"fovea", "run", index, topics, "--weights", weights}));
    const auto table = [&](const char* format) {
        return output_of({"fovea", "eval", qrels, ranked, ranked, ranked, "--format", format});
    };
    BOOST_TEST(has(table("csv"), "a_&|,b\",0.7500,0.1000,"));
    BOOST_TEST(has(table("markdown"), "a_\\&\\|,b | 0.7500 | 0.1000 |"));
    BOOST_TEST(has(table("latex"), "a\\_\\&\\texttt{\\char124},b & 0.7500 & 0.1000 &"));
    BOOST_TEST(std::ranges::count(table("text"), '\n') == 4);
}

BOOST_AUTO_TEST_CASE(a_grouped_run_names_articles) {
    const ScratchFolder folder;
    output_of({"fovea", "index", folder / "index",
               folder.write("a.jsonl", R"({"id": "a", "article": "PMC1", "caption": "red fox"}
{"id": "b", "article": "PMC1", "caption": "red"}
{"id": "c", "caption": "red hen"})")});
    const std::string ranked =
        output_of({"fovea", "run", folder / "index", folder.write("topics", "1\tred fox\n"), "--group"});
    BOOST_TEST((ranked.starts_with("1 Q0 PMC1 1 ") && has(ranked, "1 Q0 c 2 ") &&
                std::ranges::count(ranked, '\n') == 2),
               ranked);
    const std::string shown = output_of({"fovea", "search", folder / "index", "red fox", "--group"});
    BOOST_TEST((has(shown, "2 hits, 1 with everything") && has(shown, "lacks: fox")), shown);
}

// The figures are those of docs/results.md.
BOOST_AUTO_TEST_CASE(real_topics_rank_as_the_manual_says, *boost::unit_test::precondition(has_data) *
                                                              boost::unit_test::precondition(has_trec_eval)) {
    const ScratchFolder folder;
    output_of({"fovea", "index", folder / "index", data_path("radiology/figures.jsonl"), "--vocab",
               data_path("vocabularies/mesh.tsv")});
    const auto map_of = [&](const std::string& run) {
        return measure("map", data_path("radiology/qrels.txt"), run);
    };
    const auto run_of = [&](const char* ranking) {
        return output_of(
            {"fovea", "run", folder / "index", data_path("radiology/topics.jsonl"), "--ranking", ranking});
    };
    const double fused = map_of(run_of("fused"));
    BOOST_CHECK_SMALL(map_of(run_of("text")) - 0.657, 0.01);
    BOOST_CHECK_SMALL(map_of(run_of("paper")) - 0.105, 0.01);
    BOOST_CHECK_SMALL(fused - 0.670, 0.01);

    // As a stranger's program would search.
    const Xapian::Database database(folder / "index");
    const Vocabularies vocabularies = index_format::load_vocabularies(database);
    const Searcher searcher(folder / "index");
    std::string own;
    double recall = 0;
    for (const Topic& topic : read_topics(data_path("radiology/topics.jsonl"))) {
        SearchRequest request{topic.text};
        for (const TopicExample& example : topic.examples)
            add_example(request, read_file(example.image), {example.box});
        SearchRequest by_image{
            .image = {.examples = {request.image.examples.at(0)}}, .depth = 100, .details = false};
        const std::vector<Hit> exact = searcher.search(by_image).hits;
        by_image.most_scanned = 0;
        for (const Hit& hit : searcher.search(by_image).hits)
            recall += std::ranges::count(exact, hit.id, &Hit::id) / 260.0;

        const TextQuery text = parse_query(request, database, vocabularies);
        Xapian::Enquire enquire(database);
        enquire.set_weighting_scheme(text_weighting());
        enquire.set_query(text.query);
        enquire.set_query(fused_query(text, database, enquire.get_mset(0, 100), request.image));
        const Xapian::MSet hits = enquire.get_mset(0, 1000);
        for (auto hit = hits.begin(); hit != hits.end(); ++hit)
            own += fmt::format("{} Q0 {} 0 {} own\n", topic.id,
                               hit.get_document().get_value(Schema().id_slot), 1000 - hit.get_rank());
    }
    BOOST_TEST_MESSAGE("fused " << fused << ", by posting sources " << map_of(own) << ", recall " << recall);
    BOOST_TEST(recall > 0.86);
    BOOST_CHECK_SMALL(map_of(own) - fused, 0.01);
}

BOOST_AUTO_TEST_SUITE_END()
