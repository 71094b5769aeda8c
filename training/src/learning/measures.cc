#include "learning/measures.h"

#include <algorithm>
#include <numeric>

#include "learning/matrices.h"

namespace fovea {

double roc_area(std::vector<std::pair<float, bool>> scored) {
    std::ranges::sort(scored);
    double wins = 0, relevant = 0, irrelevant = 0;
    for (auto first = scored.begin(), end = first; first != scored.end(); first = end) {
        end = std::find_if(first + 1, scored.end(),
                           [&](const auto& item) { return item.first != first->first; });
        const double good = std::count_if(first, end, [](const auto&item) { return item.second; }),
                     bad = (end - first) - good;
        wins += good * (irrelevant + bad / 2);
        relevant += good;
        irrelevant += bad;
    }
    return wins / (relevant * irrelevant);
}

double neighbour_agreement(const cv::Mat1f& similarities, const cv::Mat1f& topics) {
    constexpr int neighbours = 5;
    const cv::Mat1f agreement = cosines(topics);
    double sum = 0;
    for (int i = 0; i < topics.rows; ++i) {
        std::vector<int> others(topics.rows);
        std::iota(others.begin(), others.end(), 0);
        others.erase(others.begin() + i);
        std::ranges::partial_sort(others, others.begin() + neighbours, std::greater{},
                                  [&](int j) { return similarities(i, j); });
        for (int k = 0; k < neighbours; ++k) sum += agreement(i, others[k]);
    }
    return sum / (neighbours * topics.rows);
}

cv::Mat1f cosines(const cv::Mat1f& rows) {
    const cv::Mat1f unit = unit_rows(rows);
    return matrix_product(unit, unit.t());
}

}  // namespace fovea
