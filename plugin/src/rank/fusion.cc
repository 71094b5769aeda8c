#include "rank/fusion.h"

#include <algorithm>

#include "rank/pointed_distance_signal.h"
#include "rank/signals.h"

namespace fovea {
namespace {

struct SignalKind {
    std::string_view name;
    double FusionWeights::*weight;
    std::optional<float> ScoreParts::*part;
    std::unique_ptr<Signal> (*make)(const SignalContext&);
};

#define FOVEA_SIGNAL_KIND(name, ...) \
    SignalKind{#name, &FusionWeights::name, &ScoreParts::name, name##_signal},
constexpr std::array signal_kinds{FOVEA_SIGNALS(FOVEA_SIGNAL_KIND)};

std::vector<Xapian::docid> docids_of(std::span<const RankedDocument> documents) {
    std::vector<Xapian::docid> docids(documents.size());
    for (size_t i = 0; i < docids.size(); ++i) docids[i] = documents[i].docid;
    return docids;
}

// Returns each document's part, and notes in it the box that matched.
std::vector<std::optional<float>> match_all(const Signal& signal, std::span<RankedDocument> documents,
                                            ValueReader& values) {
    constexpr size_t batch_size = 2048;  // Bounds the values in memory.
    std::vector<std::optional<float>> parts(documents.size());
    for (size_t first = 0; first < documents.size(); first += batch_size) {
        const std::span batch = documents.subspan(first, std::min(batch_size, documents.size() - first));
        const std::vector<std::string_view> read = values.read(signal.slot(), docids_of(batch));
        for (size_t i = 0; i < batch.size(); ++i) {
            const std::optional<SignalMatch> match = signal.match(read[i]);
            if (!match) continue;
            parts[first + i] = match->part;
            if (match->region) {
                batch[i].region = match->region;
                batch[i].region_is_pointed = match->region_is_pointed;
            }
            if (match->panel) batch[i].panel = match->panel;
        }
    }
    return parts;
}

void show_leaders(Signal& signal, std::span<const RankedDocument> documents, ValueReader& values) {
    std::vector<Xapian::docid> leaders(std::min(signal.leaders_wanted(), documents.size()));
    if (leaders.empty()) return;
    std::vector<std::tuple<double, unsigned, Xapian::docid>> order;
    order.reserve(documents.size());
    for (const RankedDocument& document : documents)
        order.emplace_back(-document.score, document.text_rank, document.docid);
    const auto end = order.begin() + leaders.size();
    std::nth_element(order.begin(), end - 1, order.end());
    std::sort(order.begin(), end);
    for (size_t i = 0; i < leaders.size(); ++i) leaders[i] = std::get<2>(order[i]);
    signal.follow(values.read(signal.slot(), leaders));
}

// score = (text + the sum of weight * part) / (1 + the sum of the weights), without the text and its 1 in a
// search by image alone.
std::vector<WeightedSignal> score_fused(std::span<RankedDocument> documents, const ImageQuery& query,
                                        ValueReader& values, const Schema& schema) {
    const SignalContext context{query, schema, documents[0].parts.text.has_value()};
    for (RankedDocument& document : documents) document.score = document.parts.text.value_or(0);
    double total_weight = context.has_text ? 1 : 0;
    std::vector<std::pair<SignalKind, std::unique_ptr<Signal>>> signals;
    for (const SignalKind& kind : signal_kinds) {
        if (std::unique_ptr<Signal> signal = kind.make(context))
            signals.emplace_back(kind, std::move(signal));
    }
    // Feedback follows the hits that lead by all the other signals.
    std::ranges::stable_partition(signals,
                                  [](const auto& made) { return made.second->leaders_wanted() == 0; });
    std::vector<WeightedSignal> applied;
    for (auto& [kind, signal] : signals) {
        show_leaders(*signal, documents, values);
        std::vector<std::optional<float>> parts = match_all(*signal, documents, values);
        signal->rescale(parts);
        const double weight = query.weights.*kind.weight;
        const float default_part = signal->default_part();
        for (size_t i = 0; i < documents.size(); ++i) {
            documents[i].parts.*kind.part = parts[i];
            documents[i].score += weight * parts[i].value_or(default_part);
        }
        total_weight += weight;
        applied.push_back({kind.name, weight, std::move(signal)});
    }
    for (RankedDocument& document : documents)
        document.score = total_weight > 0 ? document.score / total_weight : 0;
    return applied;
}

// score = (1 + part) / 2 for a figure with a pointer, and text / 2 for the others, which so come after.
void score_as_paper(std::span<RankedDocument> documents, const ImageQuery& query, ValueReader& values,
                    const Schema& schema) {
    std::vector<Descriptor> wanted;
    for (const Example& example : query.examples) {
        if (example.regions.empty()) wanted.push_back(example.whole);
        wanted.insert(wanted.end(), example.regions.begin(), example.regions.end());
    }
    const std::vector<std::optional<float>> parts =
        match_all(PointedDistanceSignal(std::move(wanted), {}, schema.pointers_slot), documents, values);
    for (size_t i = 0; i < documents.size(); ++i) {
        const std::optional<float>& part = documents[i].parts.region = parts[i];
        documents[i].score = (part ? 1.0 + *part : documents[i].score) / 2;
    }
}

// Verified sources take the scores from 0.99 to 1, by their strength, and the others are scaled to lie below.
void promote_sources(std::span<RankedDocument> documents) {
    constexpr double lowest = 0.99;
    if (std::ranges::none_of(documents,
                             [](const RankedDocument& document) { return document.source.has_value(); }))
        return;
    for (RankedDocument& document : documents)
        document.score =
            document.source ? lowest + (1 - lowest) * document.source->strength : lowest * document.score;
}

void sort_by_score(std::vector<RankedDocument>& documents) {
    std::vector<std::pair<double, size_t>> order(documents.size());
    for (size_t i = 0; i < order.size(); ++i) order[i] = {-documents[i].score, i};
    std::ranges::sort(order);
    std::vector<RankedDocument> sorted;
    sorted.reserve(order.size());
    for (const auto& entry : order) sorted.push_back(documents[entry.second]);
    documents = std::move(sorted);
}

}  // namespace

std::vector<RankedDocument> by_text(const Xapian::MSet& hits) {
    std::vector<RankedDocument> documents;
    documents.reserve(hits.size());
    const double best = hits.get_max_attained();
    for (auto hit = hits.begin(); hit != hits.end(); ++hit) {
        // Rounded to a float, because each shard adds a document's weights in an order of its own.
        const auto text = static_cast<float>(best > 0 ? hit.get_weight() / best : 0);
        documents.push_back({*hit, static_cast<unsigned>(documents.size()), text, {text}});
    }
    return documents;
}

std::vector<WeightedSignal> rank_by_image(std::vector<RankedDocument>& documents, const ImageQuery& query,
                                          ValueReader& values, const Schema& schema) {
    std::vector<WeightedSignal> applied;
    if (documents.empty() || !query.reorders()) return applied;
    if (query.ranking == Ranking::paper) {
        score_as_paper(documents, query, values, schema);
    } else {
        applied = score_fused(documents, query, values, schema);
        promote_sources(documents);
    }
    sort_by_score(documents);
    return applied;
}

}  // namespace fovea
