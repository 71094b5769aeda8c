#include "learning/utility.h"

#include <algorithm>
#include <cmath>

#include "embedded/utility_svm.h"

namespace fovea {
namespace {

bool names_a_modality(std::string_view term) {
    return (term[0] == '#' || term[0] == '^') && std::ranges::count(modality_names, term.substr(1)) > 0;
}

}  // namespace

// The words together have length 1, so that a long caption is no surer than a short one. A named modality
// keeps its weight whatever the length.
Features caption_features(const std::vector<std::string>& terms) {
    Features features;
    const float weight = 1 / std::sqrt(terms.size() + 1.F);
    for (const std::string& term : terms) features.emplace_back(term, names_a_modality(term) ? 0.6F : weight);
    return features;
}

std::vector<LabelProbability> classify_utility(const std::vector<std::string>& terms) {
    if (terms.empty()) return {};
    static const LinearClassifier classifier = LinearClassifier::parse(embedded::utility_svm());
    return classifier.classify(caption_features(terms));
}

}  // namespace fovea
