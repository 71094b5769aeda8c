#include <fmt/format.h>

#include <algorithm>

#include "command.h"
#include "fovea/error.h"
#include "fovea/evaluation.h"

namespace fovea::app {
namespace {

std::string qrels_file, run_file, other_file, compared = "map";
bool per_topic = false;

Evaluation evaluate_file(const std::string& file, const Judgements& judgements) {
    const Run run = read_run(file);
    const size_t absent =
        std::ranges::count_if(judgements, [&](const auto& topic) { return !run.contains(topic.first); });
    if (absent == judgements.size())
        throw Error(fmt::format("{} has none of the topics of {}", file, qrels_file));
    if (absent > 0)
        fmt::print(stderr, "{} lacks {} of the {} judged topics, which score 0\n", file, absent,
                   judgements.size());
    return evaluate(run, judgements);
}

void print_measures(std::string_view topic, const Measures& measures) {
    for (const auto& [name, value] : all_measures)
        fmt::print("{:<22}\t{}\t{:.4f}\n", name, topic, measures.*value);
}

void print_comparison(const Evaluation& first, const Evaluation& second) {
    const auto shown =
        std::ranges::find(all_measures, std::string_view(compared), &NamedMeasure::name)->value;
    const auto print_row = [](std::string_view name, double before, double after) {
        fmt::print("{:<12} {:>7.4f} {:>7.4f} {:>+8.4f}", name, before, after, after - before);
    };
    fmt::print("A is {}, B is {}\n\n{:<12} {:>7} {:>7} {:>8}  ({})\n", run_file, other_file, "topic", "A",
               "B", "B-A", compared);
    for (const auto& [topic, measures] : first.topics) {
        print_row(topic, measures.*shown, second.topics.at(topic).*shown);
        fmt::print("\n");
    }
    fmt::print("\n{:<12} {:>7} {:>7} {:>8} {:>7} {:>6} {:>7}\n", "measure", "A", "B", "B-A", "better",
               "worse", "p");
    for (const auto& [name, value] : all_measures) {
        std::vector<double> gains;
        for (const auto& [topic, measures] : first.topics)
            gains.push_back(second.topics.at(topic).*value - measures.*value);
        print_row(name, first.mean.*value, second.mean.*value);
        fmt::print(
            " {:>7} {:>6} {:>7.5f}\n", std::ranges::count_if(gains, [](double gain) { return gain > 1e-9; }),
            std::ranges::count_if(gains, [](double gain) { return gain < -1e-9; }), paired_p_value(gains));
    }
}

Status print_evaluation() {
    const Judgements judgements = read_judgements(qrels_file);
    const Evaluation evaluation = evaluate_file(run_file, judgements);
    if (!other_file.empty()) {
        print_comparison(evaluation, evaluate_file(other_file, judgements));
        return succeeded;
    }
    if (per_topic) {
        for (const auto& [topic, measures] : evaluation.topics) print_measures(topic, measures);
    }
    print_measures("all", evaluation.mean);
    return succeeded;
}

std::vector<std::string> measure_names() {
    std::vector<std::string> names(all_measures.size());
    std::ranges::transform(all_measures, names.begin(), &NamedMeasure::name);
    return names;
}

const Command command("eval", "Score a TREC run, or compare two", "fovea eval qrels.txt text.run fused.run",
                      {{"QRELS", &qrels_file, "Relevance judgements", true},
                       {"RUN", &run_file, "A run", true},
                       {"OTHER", &other_file, "A second run, to compare with the first"},
                       {"--topics", &per_topic, "With one run, show each topic too"},
                       {"--measure", &compared, "With two runs, the measure shown topic by topic", false,
                        measure_names()}},
                      print_evaluation);

}  // namespace
}  // namespace fovea::app
