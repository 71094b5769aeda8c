#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <vector>

namespace fovea {

/// A logistic regression. Its first feature is the constant 1.
struct Logistic {
    std::vector<float> weights;

    float logit(const std::vector<float>& features) const;

    /// Newton's method, from `prior` and drawn towards it by a ridge. Truths may lie between 0 and 1.
    static Logistic fit(const std::vector<std::vector<float>>& features, const std::vector<float>& truths,
                        const Logistic& prior, double ridge);

    /// As text, a weight to a line.
    std::string serialise() const;
    static Logistic parse(std::string_view text);
};

}  // namespace fovea
