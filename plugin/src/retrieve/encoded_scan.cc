#include "retrieve/encoded_scan.h"

#include <numeric>

#include "rank/signals.h"
#include "retrieve/matches.h"

namespace fovea {

EncodedScan::EncodedScan(Search& search, const Xapian::Query& population)
    : documents_(all_matches(search.database, population)), scores_(documents_.size()) {
    std::ranges::sort(documents_);
    const SignalContext context{search.image, search.index.schema, search.text.is_ranked};
    const auto add = [&](std::unique_ptr<Signal> signal, double weight,
                         std::optional<float> ScoreParts::*part) {
        constexpr size_t batch_size = 2048;  // Bounds the values in memory.
        if (!signal || weight == 0) return;
        std::vector<std::optional<float>> parts;
        parts.reserve(size());
        while (parts.size() < size()) {
            const auto batch =
                std::span(documents_).subspan(parts.size(), std::min(batch_size, size() - parts.size()));
            for (const std::string_view value : search.values.read(signal->slot(), batch)) {
                const std::optional<SignalMatch> match = signal->match(value);
                parts.push_back(match ? std::optional(match->part) : std::nullopt);
            }
        }
        signal->rescale(parts);
        const float default_part = signal->default_part();
        for (size_t i = 0; i < size(); ++i)
            scores_[i] += static_cast<float>(weight) * parts[i].value_or(default_part);
        total_weight_ += weight;
        columns_.push_back({part, std::move(parts)});
    };
    const FusionWeights& weights = search.image.weights;
    add(meaning_signal(context), weights.meaning, &ScoreParts::meaning);
    add(depiction_signal(context), weights.depiction, &ScoreParts::depiction);
    add(resemblance_signal(context), weights.resemblance, &ScoreParts::resemblance);
    add(embedding_signal(context), weights.embedding, &ScoreParts::embedding);
}

std::vector<Xapian::docid> EncodedScan::nearest(size_t count, float least) const {
    std::vector<std::pair<float, Xapian::docid>> order;
    for (size_t i = 0; i < size(); ++i) {
        const auto was_compared = [&](const Column& column) { return column.parts[i].has_value(); };
        if (scores_[i] >= least && std::ranges::any_of(columns_, was_compared))
            order.emplace_back(-scores_[i], documents_[i]);
    }
    std::vector<Xapian::docid> best(std::min(count, order.size()));
    std::ranges::partial_sort(order, order.begin() + best.size());
    for (size_t i = 0; i < best.size(); ++i) best[i] = order[i].second;
    return best;
}

float EncodedScan::outstanding_score() const {
    if (scores_.empty()) return 0;
    const double mean = std::accumulate(scores_.begin(), scores_.end(), 0.) / size();
    return static_cast<float>((mean + std::ranges::max(scores_)) / 2);
}

double EncodedScan::fuse(RankedDocument& document) const {
    const std::optional<float> text = document.parts.text;
    double sum = text.value_or(0);
    if (const auto found = std::ranges::lower_bound(documents_, document.docid);
        found != documents_.end() && *found == document.docid) {
        const size_t place = found - documents_.begin();
        for (const Column& column : columns_) document.parts.*column.part = column.parts[place];
        sum += scores_[place];
    }
    const double weight = total_weight_ + (text ? 1 : 0);
    return weight > 0 ? std::min(1., sum / weight) : 0;
}

}  // namespace fovea
