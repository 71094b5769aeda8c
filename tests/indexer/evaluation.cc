#include "fovea/evaluation.h"

#include <cmath>
#include <random>
#include <sstream>

#include "readers/reading.h"
#include "support/process.h"

using namespace fovea;
using namespace fovea::test;
using boost::test_tools::tolerance;

namespace {

boost::test_tools::assertion_result has_trec_eval(boost::unit_test::test_unit_id) {
    boost::test_tools::assertion_result found(run({"sh", "-c", "command -v trec_eval"}).status == 0);
    found.message() << "trec_eval is not on PATH";
    return found;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(evaluation, ScratchFolder)

BOOST_AUTO_TEST_CASE(measures_worked_by_hand, *boost::unit_test::tolerance(1e-12)) {
    const Measures measures = measure_ranking(Texts{"a", "no", "unjudged", "b"},
                                              {{"a", 1}, {"b", 2}, {"c", 1}, {"no", 0}, {"no2", 0}});
    BOOST_TEST(measures.average_precision == (1 + 2.0 / 4) / 3);
    BOOST_TEST(measures.precision_at_10 == 0.2);
    BOOST_TEST(measures.recall_at_100 == 2.0 / 3);
    BOOST_TEST(measure_ranking(Texts{"no", "b", "a"}, {{"a", 1}, {"b", 1}}).reciprocal_rank == 0.5);
    BOOST_TEST(measures.bpref == (1 + 0.5) / 3);
    BOOST_TEST(measures.ndcg == (1 + 2 / std::log2(5)) / (2 + 1 / std::log2(3) + 0.5));
}

BOOST_AUTO_TEST_CASE(measures_equal_those_of_trec_eval, *boost::unit_test::precondition(has_trec_eval)) {
    std::mt19937 random(5);
    std::string qrels, ranked;
    for (int topic = 0; topic < 60; ++topic) {
        for (int id = 0; id < 2 + topic; ++id) {
            // Topics without relevant figures, unjudged figures, ties, and topics that either file lacks.
            if (topic != 7 && (id == 0 || random() % 3 > 0))
                qrels += fmt::format("{} 0 d{} {}\n", topic, id,
                                     topic % 9 == 0 || id == 0 ? 0 : static_cast<int>(random() % 5) - 1);
            if (topic != 8 && random() % 4 > 0)
                ranked += fmt::format("{} Q0 d{} 1 {} x\n", topic, id, random() % 20 * 0.1 + id * 1e-10);
        }
    }
    const auto qrels_file = write("qrels", qrels), run_file = write("run", ranked);
    const Evaluation ours = evaluate(read_run(run_file), read_judgements(qrels_file));
    for (const auto& [name, value] : all_measures) {
        const std::string option =
            name.ends_with('0') ? std::string(name).replace(name.rfind('_'), 1, ".") : std::string(name);
        std::istringstream theirs(run({"trec_eval", "-c", "-q", "-m", option, qrels_file, run_file}).out);
        std::string measure, topic;
        for (double expected = 0; theirs >> measure >> topic >> expected;) {
            const double found = (topic == "all" ? ours.mean : ours.topics.at(topic)).*value;
            BOOST_TEST(std::abs(found - expected) < 0.000051,
                       name << " of " << topic << ": " << found << ", not " << expected);
        }
        BOOST_TEST(topic == "all");
    }
}

BOOST_AUTO_TEST_CASE(p_values_of_equal_steps_are_the_sign_test) {
    BOOST_TEST(paired_p_value(std::vector(5, 0.1)) == 2.0 / 32);
    BOOST_TEST(paired_p_value(std::vector(30, 0.0)) == 1);
    std::vector steps(20, 0.1);
    steps.resize(30, -0.1);
    BOOST_TEST(paired_p_value(steps) == 0.0987, tolerance(0.03));  // Binomial: 20 or more of 30, both tails.
}

BOOST_AUTO_TEST_CASE(bad_lines_are_named) {
    BOOST_TEST(mentions(error_of([&] { read_run(write("r", "1 Q0 a 1 2 x\n1 Q0 a 2 1 x\n")); }),
                        "r:2: a is ranked twice"));
    BOOST_TEST(
        mentions(error_of([&] { read_run(write("r", "1 Q0 a 1 0,5 x\n")); }), "r:1: \"0,5\" is not a score"));
    BOOST_TEST(mentions(error_of([&] { read_judgements(write("q", "1 Q0 a 1 2.5 x\n")); }),
                        "q:1: the line is of a run"));
    BOOST_TEST(
        mentions(error_of([&] { read_judgements(write("q", "1 a 1\n")); }), "q:1: the line has 3 columns"));
}

BOOST_AUTO_TEST_CASE(extra_columns_are_ignored_and_beir_is_read) {
    const Judgements expected{{"1", {{"a", 2}}}};
    BOOST_TEST((read_judgements(write("q", "1 0 a 2 a remark\n")) == expected));
    BOOST_TEST((read_judgements(write("q", "query-id\tcorpus-id\tscore\r\n1\ta\t2\r\n")) == expected));
    BOOST_TEST((read_run(write("r", "1 Q0 a 1 2 x more\n")) == Run{{"1", {"a"}}}));
}

BOOST_AUTO_TEST_SUITE_END()
