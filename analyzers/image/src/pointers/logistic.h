#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <vector>

namespace fovea {

/// A logistic regression. Its first feature is the constant 1.
struct Logistic {
    std::vector<float> weights;

    float logit(const std::vector<float>& features) const;

    /// Minimises cross-entropy + ridge |weights - prior|^2 / 2 by Newton's method. Truths may lie between
    /// 0 and 1. Defined in training/.
    static Logistic fit(const std::vector<std::vector<float>>& features, const std::vector<float>& truths,
                        const Logistic& prior, double ridge);

    /// As text, a weight to a line.
    std::string serialise() const;
    static Logistic parse(std::string_view text);
};

}  // namespace fovea
