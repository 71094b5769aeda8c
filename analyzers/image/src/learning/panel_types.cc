#include "learning/panel_types.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace fovea {
namespace {

template <size_t Size>
constexpr size_t index_in(const std::array<std::string_view, Size>& names, std::string_view name) {
    return std::ranges::find(names, name) - names.begin();
}

constexpr size_t first_micrograph = index_in(panel_type_names, "light_micrograph"),
                 photograph = index_in(panel_type_names, "photograph"),
                 gel = index_in(panel_type_names, "gel");

/// An index in modality_names. The scans come first in both lists.
size_t modality_of_type(size_t type) {
    if (type < first_micrograph) return type;
    return index_in(modality_names, type < photograph    ? "photomicrograph"
                                    : type == photograph ? "photograph"
                                                         : "diagram");
}

std::vector<LabelProbability> ranked(std::span<const std::string_view> names,
                                     std::span<const float> probabilities) {
    std::vector<LabelProbability> labels(names.size());
    for (size_t i = 0; i < names.size(); ++i) labels[i] = {std::string(names[i]), probabilities[i]};
    std::ranges::stable_sort(labels, std::greater{}, &LabelProbability::probability);
    return labels;
}

template <class Predicate>
float probability_that(const std::vector<LabelProbability>& types, Predicate holds) {
    float sum = 0;
    for (const auto& [label, probability] : types)
        sum += holds(index_in(panel_type_names, label)) ? probability : 0;
    return sum;
}

}  // namespace

std::vector<LabelProbability> likely_types(const TypeScores& probabilities) {
    std::vector<LabelProbability> types = ranked(panel_type_names, probabilities);
    std::erase_if(types, [](const LabelProbability& type) { return type.probability < 0.01F; });
    return types;
}

// Micrographs count too: a photograph on a dark ground is sometimes confidently taken for one.
bool might_be_scan_or_photograph(const std::vector<LabelProbability>& types) {
    return types.empty() || probability_that(types, [](size_t type) { return type <= photograph; }) >= 0.02F;
}

bool is_pointed_into(const std::vector<LabelProbability>& types) {
    return probability_that(types, [](size_t type) { return type <= gel; }) >
           probability_that(types, [](size_t type) { return type > gel; });
}

// P(m) = product over the panels of P(panel is m) ^ weight, and "mixed" has the rest. A panel's weight is its
// area over the largest one's, so a key or a scrap that was cut off as a panel has little say. The weights
// are scaled to a sum of 3 at most, or else slight doubts about many panels would add up to "mixed".
std::vector<LabelProbability> modality_of(const std::vector<TypeScores>& panels,
                                          const std::vector<float>& areas) {
    constexpr size_t mixed = index_in(modality_names, "mixed");
    std::array<float, modality_names.size()> figure{};
    std::fill_n(figure.begin(), mixed, 1.F);
    const float unit =
        std::max(std::ranges::max(areas), std::accumulate(areas.begin(), areas.end(), 0.F) / 3);
    for (size_t i = 0; i < panels.size(); ++i) {
        std::array<float, mixed> panel{};
        for (size_t type = 0; type < panels[i].size(); ++type)
            panel[modality_of_type(type)] += panels[i][type];
        for (size_t m = 0; m < mixed; ++m) figure[m] *= std::pow(panel[m], areas[i] / unit);
    }
    figure[mixed] = std::max(0.F, 1 - std::accumulate(figure.begin(), figure.end(), 0.F));
    return ranked(modality_names, figure);
}

}  // namespace fovea
