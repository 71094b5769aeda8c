// Learns the fusion weights, and says how well such learning does on topics that it has not seen.
// usage: bench_learn_weights fusion TRIALS INDEX TOPICS QRELS [INDEX TOPICS QRELS]...
//
// Weights are drawn at random, log-uniformly within fixed bounds, and the best tenth of the draws are
// averaged. With so few topics that overfits far less than taking the single best. Each collection counts
// equally.
#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <random>

#include "fovea/evaluation.h"
#include "fovea/searcher.h"
#include "topic_requests.h"

using namespace fovea;

namespace {

struct Parameter {
    const char* name;
    double& (*in)(SearchRequest&);
    double least, most;
};

template <auto member>
double& fusion(SearchRequest& request) {
    return request.image.weights.*member;
}

#define FOVEA_PARAMETER(name, weight, least, most, ...) {#name, fusion<&FusionWeights::name>, least, most},
const std::vector<Parameter> fusion_parameters{FOVEA_SIGNALS(FOVEA_PARAMETER)};

using Trial = std::vector<double>;

struct Case {
    const Searcher* searcher;
    SearchRequest request;
    Grades grades;
    size_t collection;
    double share;                // Of the whole objective.
    std::vector<double> trials;  // The average precision of each.
};

Measures measure(const Case& topic, const std::vector<Parameter>& parameters, const Trial& weights,
                 Ranking ranking) {
    SearchRequest request = topic.request;
    request.image.ranking = ranking;
    request.limit = 1000;
    for (size_t i = 0; i < weights.size(); ++i) parameters[i].in(request) = weights[i];
    std::vector<std::string> ids;
    for (Hit& hit : topic.searcher->search(request).hits) ids.push_back(std::move(hit.id));
    return measure_ranking(ids, topic.grades);
}

Trial learn(const std::vector<Case>& cases, const std::vector<Trial>& trials, const Case* held_out) {
    std::vector<std::pair<double, size_t>> order;
    for (size_t trial = 0; trial < trials.size(); ++trial) {
        double sum = 0;
        for (const Case& topic : cases) sum += &topic == held_out ? 0 : topic.share * topic.trials[trial];
        order.emplace_back(-sum, trial);
    }
    std::ranges::sort(order);
    order.resize(order.size() / 10 + 1);
    Trial mean(trials[0].size(), 1);
    for (const auto& [score, trial] : order) {
        for (size_t i = 0; i < mean.size(); ++i) mean[i] *= std::pow(trials[trial][i], 1.0 / order.size());
    }
    return mean;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 6 || argc % 3 != 0 || std::string_view(argv[1]) != "fusion") {
        fmt::print(stderr,
                   "usage: bench_learn_weights fusion TRIALS INDEX TOPICS QRELS [INDEX TOPICS QRELS]...\n");
        return 2;
    }
    const auto& parameters = fusion_parameters;
    const Ranking ranking = Ranking::fused;

    std::mt19937 random(1);
    std::vector<Trial> trials(std::stoi(argv[2]));
    for (Trial& weights : trials) {
        for (const Parameter& p : parameters)
            weights.push_back(p.most > p.least ? p.least * std::pow(p.most / p.least, random() / 4294967296.0)
                                               : p.least);
    }
    std::vector<std::unique_ptr<Searcher>> searchers;
    std::vector<Case> cases;
    for (int first = 3; first < argc; first += 3) {
        searchers.push_back(std::make_unique<Searcher>(argv[first]));
        const Judgements judgements = read_judgements(argv[first + 2]);
        for (auto& [id, request] : bench::topic_requests(argv[first + 1])) {
            Case topic{searchers.back().get(), request, judgements.at(id), searchers.size() - 1,
                       1.0 / judgements.size()};
            for (const Trial& weights : trials)
                topic.trials.push_back(measure(topic, parameters, weights, ranking).average_precision);
            cases.push_back(std::move(topic));
        }
    }

    for (size_t collection = 0; collection < searchers.size(); ++collection) {
        Measures learned;
        double text_map = 0;
        std::vector<double> gains;
        for (const Case& topic : cases) {
            if (topic.collection != collection) continue;
            const Measures held_out = measure(topic, parameters, learn(cases, trials, &topic), ranking);
            const double text_alone = measure(topic, parameters, {}, Ranking::text).average_precision;
            for (const NamedMeasure& named : all_measures)
                learned.*named.value += topic.share * held_out.*named.value;
            text_map += topic.share * text_alone;
            gains.push_back(held_out.average_precision - text_alone);
        }
        fmt::print("{}, each topic held out in turn:", argv[3 + 3 * collection]);
        for (const NamedMeasure& named : all_measures)
            fmt::print(" {} {:.4f}", named.name, learned.*named.value);
        fmt::print(
            "\n  the shipped text ranking has map {:.4f}; {} topics are worse than it by over 0.05; p = "
            "{:.4f}\n",
            text_map, std::ranges::count_if(gains, [](double gain) { return gain < -0.05; }),
            paired_p_value(gains));
    }
    const Trial all = learn(cases, trials, nullptr);
    fmt::print("from all topics:");
    for (size_t i = 0; i < all.size(); ++i) fmt::print(" {} {:.3f}", parameters[i].name, all[i]);
    fmt::print("\n");
}
