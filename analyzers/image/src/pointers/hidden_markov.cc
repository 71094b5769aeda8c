#include "pointers/hidden_markov.h"

namespace fovea {

// Boundaries are short enough for doubles to need no rescaling.
cv::Mat1d HiddenMarkov::forward(const std::vector<int>& symbols) const {
    const int states = emissions.rows;
    cv::Mat1d alpha(int(symbols.size()), states, 0.);
    alpha(0, 0) = emissions(0, symbols[0]);
    for (int t = 1; t < alpha.rows; ++t) {
        for (int to = 0; to < states; ++to) {
            for (int from = 0; from <= to; ++from) alpha(t, to) += alpha(t - 1, from) * transitions(from, to);
            alpha(t, to) *= emissions(to, symbols[t]);
        }
    }
    return alpha;
}

double HiddenMarkov::log_likelihood(const std::vector<int>& symbols) const {
    if (symbols.empty()) return -std::numeric_limits<double>::infinity();
    return std::log(forward(symbols)(int(symbols.size()) - 1, emissions.rows - 1));
}

}  // namespace fovea
