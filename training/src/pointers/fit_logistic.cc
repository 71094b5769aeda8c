#include "network/network.h"
#include "pointers/logistic.h"

namespace fovea {

Logistic Logistic::fit(const std::vector<std::vector<float>>& features, const std::vector<float>& truths,
                       const Logistic& prior, double ridge) {
    Logistic model = prior;
    const int count = int(prior.weights.size());
    for (int round = 0; round < 24; ++round) {
        cv::Mat1d curvature(cv::Mat1d::eye(count, count) * ridge), gradient(count, 1), step;
        for (int i = 0; i < count; ++i) gradient(i) = ridge * (model.weights[i] - prior.weights[i]);
        for (size_t row = 0; row < features.size(); ++row) {
            const std::vector<float>& x = features[row];
            const double p = sigmoid(model.logit(x));
            for (int i = 0; i < count; ++i) {
                gradient(i) += (p - truths[row]) * x[i];
                for (int j = 0; j < count; ++j) curvature(i, j) += p * (1 - p) * x[i] * x[j];
            }
        }
        cv::solve(curvature, gradient, step, cv::DECOMP_CHOLESKY);
        // Half steps cannot overshoot far.
        for (int i = 0; i < count; ++i) model.weights[i] -= float(step(i) / 2);
    }
    return model;
}

}  // namespace fovea
