#include <fmt/format.h>

#include "command.h"
#include "fovea/tune_weights.h"
#include "score_table.h"
#include "topic_request.h"

namespace fovea::app {
namespace {

std::string tuned_index, tuned_topics, tuned_qrels, start_path;
TuningOptions tuning_options;

Status tune() {
    tuning_options.start = read_weights(start_path);
    const Judgements judgements = read_judgements(tuned_qrels);
    std::vector<JudgedRequest> topics;
    for (const Topic& topic : read_topics(tuned_topics)) {
        if (const auto judged = judgements.find(topic.id); judged != judgements.end())
            topics.push_back({topic.id, topic_request(topic, {}), judged->second});
    }
    const Tuning tuning = tune_weights(tuned_index, topics, tuning_options);
    fmt::print(
        stderr,
        "{} topics in {} folds. A has the starting weights, and B those fitted to the other folds.\n\n{}",
        topics.size(), tuning_options.folds,
        format_table(comparison_table(tuning.before, tuning.held_out, "A", "B"), "text"));
    fmt::print("{}\n", weights_to_json(tuning.weights));
    return succeeded;
}

const Command tune_command(
    "tune", "Fit the weights to judged topics, with cross-validation",
    "fovea tune idx topics.jsonl qrels.txt > weights.json",
    {{"INDEX", &tuned_index, "An index folder, or a stub file that lists shards", true},
     {"TOPICS", &tuned_topics, "As for 'run'. Those without judgements are left out", true},
     {"QRELS", &tuned_qrels, "Relevance judgements", true},
     {"--folds", &tuning_options.folds, "Parts of the topics, each held out in turn"},
     {"--weights", &start_path, "A file of weights to start from"},
     {"--fix", &tuning_options.fixed, "A weight to leave alone; may be repeated"},
     {"--caution", &tuning_options.caution, "How firmly the weights are held to their start"}},
    tune);

}  // namespace
}  // namespace fovea::app
