#include "pointers/hidden_markov.h"

namespace fovea {
namespace {

/// Adds one sequence's expected transitions and emissions to `counts`.
void count_expected(const HiddenMarkov& model, const std::vector<int>& symbols, HiddenMarkov& counts) {
    const int states = model.emissions.rows;
    const cv::Mat1d alpha = model.forward(symbols);
    const double likelihood = alpha(alpha.rows - 1, states - 1);
    if (likelihood == 0) return;
    cv::Mat1d beta(alpha.size(), 0.);
    beta(beta.rows - 1, states - 1) = 1 / likelihood;
    for (int t = beta.rows - 1; t >= 0; --t) {
        for (int from = 0; from < states; ++from) {
            for (int to = from; to < states && t + 1 < beta.rows; ++to) {
                const double onward =
                    model.transitions(from, to) * model.emissions(to, symbols[t + 1]) * beta(t + 1, to);
                beta(t, from) += onward;
                counts.transitions(from, to) += alpha(t, from) * onward;
            }
            counts.emissions(from, symbols[t]) += alpha(t, from) * beta(t, from);
        }
    }
}

/// Pseudo-counts of 0.1 for every emission and every transition that does not go backward.
HiddenMarkov prior_counts(int states, int symbol_count) {
    HiddenMarkov counts{cv::Mat1f(states, states, 0.F), cv::Mat1f(states, symbol_count, 0.1F)};
    for (int from = 0; from < states; ++from) counts.transitions.row(from).colRange(from, states) = 0.1;
    return counts;
}

HiddenMarkov normalised(HiddenMarkov counts) {
    for (const cv::Mat1f& table : {counts.transitions, counts.emissions}) {
        for (int row = 0; row < table.rows; ++row) table.row(row) /= cv::sum(table.row(row))[0];
    }
    return counts;
}

}  // namespace

HiddenMarkov HiddenMarkov::fit(int states, int symbol_count, const std::vector<std::vector<int>>& sequences) {
    HiddenMarkov counts = prior_counts(states, symbol_count);
    for (const std::vector<int>& symbols : sequences) {
        const auto state_at = [&](size_t t) {
            return cvRound(t * (states - 1.) / std::max<size_t>(1, symbols.size() - 1));
        };
        for (size_t t = 0; t < symbols.size(); ++t) {
            ++counts.emissions(state_at(t), symbols[t]);
            if (t > 0) ++counts.transitions(state_at(t - 1), state_at(t));
        }
    }
    HiddenMarkov model = normalised(counts);
    for (int round = 0; round < 15; ++round) {
        counts = prior_counts(states, symbol_count);
        for (const std::vector<int>& symbols : sequences) {
            if (!symbols.empty()) count_expected(model, symbols, counts);
        }
        model = normalised(counts);
    }
    return model;
}

}  // namespace fovea
