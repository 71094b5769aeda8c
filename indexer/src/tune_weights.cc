// Weights are fitted by the softmax loss of each relevant hit against its topic's other hits, which unlike a
// ranking measure is smooth, with a penalty for straying from the start.
#include "fovea/tune_weights.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "fovea/error.h"
#include "fovea/searcher.h"
#include "fovea/text_evidence.h"
#include "fovea/weight_table.h"

namespace fovea {
namespace {

struct JudgedScore {
    float score = 0;
    bool is_relevant = false;
};

// The scores of the hits that compete with each other, under some weights.
struct Contest {
    size_t topic = 0;
    double share = 1;  // Of its topic's loss, for each relevant hit.
    std::function<std::vector<JudgedScore>(const Weights&)> scores;
};

bool is_relevant_to(const JudgedRequest& topic, const std::string& id) {
    const auto judged = topic.grades.find(id);
    return judged != topic.grades.end() && judged->second > 0;
}

// The sum over the relevant hits r of -log(e^s(r) / (e^s(r) + the sum of e^s over the hits that are not
// relevant)), where s = sharpness * score / the best score.
double softmax_loss(const std::vector<JudgedScore>& hits, double sharpness) {
    if (hits.empty()) return 0;
    const double best = std::max(1e-9F, std::ranges::max(hits, {}, &JudgedScore::score).score);
    const auto odds = [&](const JudgedScore& hit) { return std::exp(sharpness * (hit.score / best - 1)); };
    double rivals = 0;
    for (const JudgedScore& hit : hits) rivals += hit.is_relevant ? 0 : odds(hit);
    double loss = 0;
    for (const JudgedScore& hit : hits) loss += hit.is_relevant ? std::log1p(rivals / odds(hit)) : 0;
    return loss;
}

// No weight moves a hit between the full matches and the rest, so each of the two is a contest.
std::vector<Contest> text_contests(const std::filesystem::path& index, std::span<const JudgedRequest> topics,
                                   const Weights& start) {
    constexpr size_t most_rivals = 50;
    std::vector<SearchRequest> requests;
    for (const JudgedRequest& topic : topics) requests.emplace_back(topic.request).use(start);
    std::vector<Contest> contests;
    std::vector<LeadingHits> all = leading_hits(index, requests);
    for (size_t topic = 0; topic < all.size(); ++topic) {
        LeadingHits& hits = all[topic];
        const auto is_relevant = [&](const std::string& id) { return is_relevant_to(topics[topic], id); };
        const std::vector<float> at_start = hits.evidence.scores(start.text);
        for (const auto& [first, last] :
             {std::pair<size_t, size_t>{0, hits.full_matches}, {hits.full_matches, hits.ids.size()}}) {
            std::vector<size_t> order(last - first);
            std::iota(order.begin(), order.end(), first);
            std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return at_start[i]; });
            TextEvidence evidence{hits.evidence.terms};
            std::vector<JudgedScore> judged;
            size_t rivals = 0;
            for (const size_t i : order) {
                if (!is_relevant(hits.ids[i]) && ++rivals > most_rivals) continue;
                evidence.figures.push_back(std::move(hits.evidence.figures[i]));
                judged.push_back({0, is_relevant(hits.ids[i])});
            }
            if (rivals == order.size()) continue;
            contests.push_back({topic, 1.0 / std::ranges::count_if(hits.ids, is_relevant),
                                [evidence = std::move(evidence), judged](const Weights& weights) {
                                    std::vector<JudgedScore> scored = judged;
                                    const std::vector<float> scores = evidence.scores(weights.text);
                                    for (size_t i = 0; i < scores.size(); ++i) scored[i].score = scores[i];
                                    return scored;
                                }});
        }
    }
    return contests;
}

SearchResult search_with(const Searcher& searcher, SearchRequest request, const Weights& weights,
                         unsigned limit) {
    request.use(weights);
    request.limit = limit;
    request.details = false;
    return searcher.search(request);
}

// Signals may depend on each other's scores, so these are whole searches.
std::vector<Contest> fusion_contests(const Searcher& searcher, std::span<const JudgedRequest> topics,
                                     const Weights& start) {
    std::vector<Contest> contests;
    for (size_t i = 0; i < topics.size(); ++i) {
        const JudgedRequest& topic = topics[i];
        if (!topic.request.image.reorders()) continue;
        // No weight moves a verified source, and verifying is slow.
        SearchRequest request = topic.request;
        for (Example& example : request.image.examples) example.picture = nullptr;
        const auto scores = [&searcher, &topic, request](const Weights& weights) {
            const std::vector<Hit> hits = search_with(searcher, request, weights, request.depth).hits;
            std::vector<JudgedScore> judged;
            judged.reserve(hits.size());
            // From the lowest, since larger weights also add more to every score.
            for (const Hit& hit : hits)
                judged.push_back(
                    {static_cast<float>(hit.score - hits.back().score), is_relevant_to(topic, hit.id)});
            return judged;
        };
        if (const auto relevant = std::ranges::count(scores(start), true, &JudgedScore::is_relevant);
            relevant > 0)
            contests.push_back({i, 1.0 / relevant, scores});
    }
    return contests;
}

// Coordinate descent on the logarithms: each step goes to the lowest point of a parabola through three
// trials.
void descend(std::vector<double>& point, std::span<const std::pair<double, double>> ranges,
             const std::function<double(const std::vector<double>&)>& cost) {
    constexpr int most_rounds = 8;
    constexpr double probe = 0.2, longest_step = 1, least_gain = 0.05;
    double lowest = cost(point);
    for (int round = 0; round < most_rounds; ++round) {
        const double before = lowest;
        for (size_t i = 0; i < point.size(); ++i) {
            const double here = point[i], level = lowest;
            double best = here;
            const auto attempt = [&](double step) {
                point[i] = std::clamp(here * std::exp(step), ranges[i].first, ranges[i].second);
                const double found = cost(point);
                if (found < lowest) std::tie(lowest, best) = std::pair(found, point[i]);
                return found;
            };
            const double down = attempt(-probe), up = attempt(probe), bend = down + up - 2 * level;
            attempt(std::clamp(probe * (down - up) / std::max(2 * bend, 1e-12), -longest_step, longest_step));
            point[i] = best;
        }
        if (before - lowest < least_gain) break;
    }
}

void fit_group(std::string_view group, const std::vector<const Contest*>& contests,
               const TuningOptions& options, Weights& weights) {
    if (contests.empty()) return;
    // The first coordinate is the sharpness of the softmax, which is fitted too and then dropped.
    std::vector<double> start{15};
    std::vector<std::pair<double, double>> ranges{{1, 100}};
    std::vector<const NamedWeight*> free;
    for (const NamedWeight& weight : weight_table()) {
        const double value = weight.in(weights);
        if (weight.group != group || weight.most == 0 || value == 0 ||
            std::ranges::count(options.fixed, weight.name) > 0)
            continue;
        free.push_back(&weight);
        start.push_back(value);
        ranges.emplace_back(std::min(value, weight.least), std::max(value, weight.most));
    }
    std::vector<double> point = start;
    descend(point, ranges, [&](const std::vector<double>& trial) {
        double cost = 0;
        for (size_t i = 1; i < trial.size(); ++i) {
            free[i - 1]->in(weights) = trial[i];
            cost += options.caution * std::pow(std::log(trial[i] / start[i]), 2);
        }
        for (const Contest* contest : contests)
            cost += contest->share * softmax_loss(contest->scores(weights), trial[0]);
        return cost;
    });
    for (size_t i = 1; i < point.size(); ++i) free[i - 1]->in(weights) = std::round(point[i] * 1000) / 1000;
}

}  // namespace

Tuning tune_weights(const std::filesystem::path& index, std::span<const JudgedRequest> topics,
                    const TuningOptions& options) {
    if (options.folds < 2 || topics.size() < options.folds) {
        throw RequestError(
            fmt::format("{} judged topics cannot be parted into {} folds; there must be 2 folds or more, and "
                        "a topic for each",
                        topics.size(), options.folds));
    }
    if (!(options.caution >= 0)) throw RequestError("the caution must be 0 or more");
    for (const std::string& name : options.fixed) {
        if (std::ranges::count(weight_table(), name, &NamedWeight::name) == 0)
            throw RequestError(fmt::format("unknown weight '{}'", name));
    }
    const Searcher searcher(index);
    const auto ranking = [&](const JudgedRequest& topic, const Weights& weights) {
        std::vector<std::string> ids;
        for (Hit& hit : search_with(searcher, topic.request, weights, 1000).hits)
            ids.push_back(std::move(hit.id));
        return ids;
    };
    Judgements judgements;
    Run before;
    for (const JudgedRequest& topic : topics) {
        judgements[topic.id] = topic.grades;
        try {
            before[topic.id] = ranking(topic, options.start);
        } catch (const RequestError& error) {
            throw RequestError(fmt::format("topic {}: {}", topic.id, error.what()));
        }
    }
    const std::vector<Contest> by_text = text_contests(index, topics, options.start);
    const std::vector<Contest> by_fusion = fusion_contests(searcher, topics, options.start);
    if (by_text.empty() && by_fusion.empty())
        throw RequestError(
            "no topic finds a figure that is judged relevant; do the judgements use this index's ids?");

    const auto fold_of = [&](size_t topic) { return topic * options.folds / topics.size(); };
    const auto fit_without = [&](size_t fold) {
        Weights weights = options.start;
        for (const auto& [group, contests] : {std::pair{"text", &by_text}, {"fusion", &by_fusion}}) {
            std::vector<const Contest*> seen;
            for (const Contest& contest : *contests) {
                if (fold_of(contest.topic) != fold) seen.push_back(&contest);
            }
            fit_group(group, seen, options, weights);
        }
        return weights;
    };
    Run held_out;
    for (size_t fold = 0; fold < options.folds; ++fold) {
        const Weights weights = fit_without(fold);
        for (size_t i = 0; i < topics.size(); ++i) {
            if (fold_of(i) == fold) held_out[topics[i].id] = ranking(topics[i], weights);
        }
    }
    return {fit_without(options.folds), evaluate(before, judgements), evaluate(held_out, judgements)};
}

}  // namespace fovea
