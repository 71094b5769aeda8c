// BM25F (Robertson, Zaragoza and Taylor 2004), with credit for near words.
#include <algorithm>
#include <cmath>

#include "fovea/field_table.h"
#include "fovea/text_evidence.h"
#include "storage/text_profile.h"

namespace fovea {
namespace {

struct PlaceWeight {
    float weight = 0, b = 0;
    bool is_own = false;
};

std::array<PlaceWeight, text_places> place_weights(const TextWeights& weights) {
    std::array<PlaceWeight, text_places> places;
    const auto set = [&](size_t place, const FieldWeight& field, bool is_own) {
        places.at(place) = {static_cast<float>(field.weight), static_cast<float>(field.b), is_own};
    };
    for (size_t i = 0; i < field_table().size(); ++i)
        set(i, weights.*field_table()[i].weight, field_table()[i].is_own);
    set(heading_place, weights.heading, true);
    return places;
}

float saturated(float frequency) {
    return frequency / (frequency + 1);
}

}  // namespace

std::vector<float> TextEvidence::scores(const TextWeights& weights) const {
    const std::array<PlaceWeight, text_places> places = place_weights(weights);
    const auto own_text = static_cast<float>(weights.own_text),
               floor = static_cast<float>(weights.near_floor);
    const auto near_slope = static_cast<float>(weights.near_word / std::max(1e-6, 1 - weights.near_floor));
    const auto other_weight = static_cast<float>(1 / std::max(1e-6, weights.k1));
    std::vector<float> worth;
    float total_worth = 0;
    for (const Term& term : terms) {
        worth.push_back(term.share * std::pow(term.idf, weights.rarity) *
                        static_cast<float>(term.weight == nullptr ? 1 : weights.*term.weight));
        if (term.weight == nullptr || term.weight == &TextWeights::lexicon_concept)
            total_worth += worth.back();
    }

    std::vector<float> scores;
    scores.reserve(figures.size());
    for (const Figure& figure : figures) {
        std::array<float, text_places> per_occurrence;
        for (size_t i = 0; i < text_places; ++i)
            per_occurrence[i] =
                places[i].weight / std::max(1e-3F, 1 - places[i].b + places[i].b * figure.lengths[i]);
        float score = 0;
        std::array<float, 8> parts{};
        for (auto at = figure.occurrences.begin(); at != figure.occurrences.end();) {
            const std::uint32_t term = at->term;
            float all = 0;
            float own = 0;
            for (; at != figure.occurrences.end() && at->term == term; ++at) {
                if (at->place < text_places) {
                    const float count = (at->count + near_slope * std::max(0.F, at->nearest - floor)) *
                                        per_occurrence[at->place];
                    all += count;
                    own += places[at->place].is_own ? count : 0;
                } else if (at->place == parts_place) {
                    for (size_t i = 0; i < parts.size(); ++i)
                        parts[i] += (static_cast<unsigned>(at->count) >> i & 1) != 0 ? worth[term] : 0;
                } else {
                    all += at->count * other_weight;
                }
            }
            score += worth[term] * (saturated(all) + own_text * saturated(own));
        }
        score += static_cast<float>(weights.sub_caption * std::ranges::max(parts) +
                                    weights.likeness * total_worth * std::max(0.F, figure.likeness));
        scores.push_back(figure.has_image ? score * static_cast<float>(1 + weights.with_image) : score);
    }
    return scores;
}

std::vector<float> TextEvidence::scores_beside_examples(const TextWeights& weights) const {
    std::vector<float> all = scores(weights);
    for (size_t i = 0; i < all.size(); ++i)
        all[i] *= figures[i].is_full_match ? static_cast<float>(1 + weights.full_match) : 1;
    return all;
}

}  // namespace fovea
