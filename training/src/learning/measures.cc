#include "learning/measures.h"

#include <algorithm>
#include <numeric>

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

}  // namespace fovea
