#include <fmt/format.h>

#include <algorithm>

#include "command.h"
#include "fovea/error.h"
#include "score_table.h"

namespace fovea::app {
namespace {

std::string qrels_file, compared = "map", table_format = "text";
std::vector<std::string> run_files;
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

double Measures::*compared_measure() {
    return std::ranges::find(all_measures, std::string_view(compared), &NamedMeasure::name)->value;
}

// With two runs, the last column is their difference.
ScoreTable table_of_topics(const std::vector<Evaluation>& runs, const std::vector<std::string>& names) {
    ScoreTable table{{"topic"}};
    table[0].insert(table[0].end(), names.begin(), names.end());
    if (runs.size() == 2) table[0].push_back("difference");
    for (const auto& [topic, measures] : runs[0].topics) {
        std::vector<std::string>& row = table.emplace_back(1, topic);
        for (const Evaluation& run : runs)
            row.push_back(fmt::format("{:.4f}", run.topics.at(topic).*compared_measure()));
        if (runs.size() == 2)
            row.push_back(fmt::format(
                "{:+.4f}", runs[1].topics.at(topic).*compared_measure() - measures.*compared_measure()));
    }
    return table;
}

// With several runs, the last column is the p-value of each one's difference from the first.
ScoreTable table_of_runs(const std::vector<Evaluation>& runs) {
    ScoreTable table{{"run"}};
    for (const NamedMeasure& measure : all_measures) table[0].emplace_back(measure.name);
    if (runs.size() > 1) table[0].push_back("p (" + compared + ")");
    for (size_t i = 0; i < runs.size(); ++i) {
        std::vector<std::string>& row = table.emplace_back(1, run_files[i]);
        for (const NamedMeasure& measure : all_measures)
            row.push_back(fmt::format("{:.4f}", runs[i].mean.*measure.value));
        if (runs.size() > 1)
            row.push_back(i == 0 ? ""
                                 : fmt::format("{:.5f}", paired_p_value(gains_of(runs[0], runs[i],
                                                                                 compared_measure()))));
    }
    return table;
}

Status print_evaluation() {
    const Judgements judgements = read_judgements(qrels_file);
    std::vector<Evaluation> runs;
    runs.reserve(run_files.size());
    for (const std::string& file : run_files) runs.push_back(evaluate_file(file, judgements));
    if (table_format != "text" || runs.size() > 2) {
        fmt::print("{}", format_table(per_topic ? table_of_topics(runs, run_files) : table_of_runs(runs),
                                      table_format));
    } else if (runs.size() == 2) {
        fmt::print("A is {}, B is {}\n\n{} by topic\n{}\n{}", run_files[0], run_files[1], compared,
                   format_table(table_of_topics(runs, {"A", "B"}), "text"),
                   format_table(comparison_table(runs[0], runs[1], "A", "B"), "text"));
    } else {
        for (const auto& [topic, measures] : runs[0].topics) {
            if (per_topic) print_measures(topic, measures);
        }
        print_measures("all", runs[0].mean);
    }
    return succeeded;
}

std::vector<std::string> measure_names() {
    std::vector<std::string> names(all_measures.size());
    std::ranges::transform(all_measures, names.begin(), &NamedMeasure::name);
    return names;
}

const Command command("eval", "Score TREC runs, and compare them", "fovea eval qrels.txt text.run fused.run",
                      {{"QRELS", &qrels_file, "Relevance judgements, in TREC's form or BEIR's", true},
                       {"RUN", &run_files, "One or more runs. The others are compared with the first", true},
                       {"--topics", &per_topic, "Show each topic"},
                       {"--measure", &compared, "The measure that is compared and shown topic by topic",
                        false, measure_names()},
                       {"--format",
                        &table_format,
                        "How to write the table",
                        false,
                        {table_formats.begin(), table_formats.end()}}},
                      print_evaluation);

}  // namespace
}  // namespace fovea::app
