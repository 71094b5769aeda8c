#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace fovea {

/// A left-right hidden Markov model over discrete symbols (Rabiner 1989). It starts in its first state,
/// ends in its last, and may skip states.
struct HiddenMarkov {
    cv::Mat1f transitions;  ///< From the row's state to the column's.
    cv::Mat1f emissions;    ///< A row for each state, a column for each symbol.

    /// The forward algorithm: alpha(t, s) = P(symbols 0 to t, and state s at t). `symbols` is not empty.
    cv::Mat1d forward(const std::vector<int>& symbols) const;
    /// Minus infinity for what the model cannot produce.
    double log_likelihood(const std::vector<int>& symbols) const;

    /// Baum-Welch, starting from an even division of each sequence among the states. Defined in training/.
    static HiddenMarkov fit(int states, int symbol_count, const std::vector<std::vector<int>>& sequences);
};

}  // namespace fovea
