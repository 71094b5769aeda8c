#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "fovea/analysis.h"

namespace fovea {

/// Named values. A name that training did not meet counts for nothing.
using Features = std::vector<std::pair<std::string, float>>;

/// A libsvm classifier with a linear kernel and probabilities. Each pair of classes is kept as one weight
/// vector in place of its support vectors, so a prediction costs only as much as its features.
class LinearClassifier {
  public:
    struct Sample {
        Features features;
        std::string label;
    };

    /// `cost` is libsvm's C. Not thread-safe, as libsvm draws from rand(). Defined in training/.
    static LinearClassifier train(const std::vector<Sample>& samples, double cost, unsigned seed);
    /// Throws CorruptError.
    static LinearClassifier parse(std::string_view bytes);
    std::string serialise() const;

    /// The likeliest first.
    std::vector<LabelProbability> classify(const Features& features) const;

  private:
    std::vector<std::string> labels_, names_;
    std::unordered_map<std::string, int> rows_;
    std::vector<float> weights_;  ///< A row for each name, a column for each pair of labels.
    std::vector<double> offsets_, slopes_, intercepts_;  ///< libsvm's rho, probA and probB.
};

}  // namespace fovea
