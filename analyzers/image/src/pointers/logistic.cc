#include "pointers/logistic.h"

#include <fmt/format.h>

#include <iterator>
#include <numeric>
#include <sstream>

#include "fovea/error.h"

namespace fovea {

float Logistic::logit(const std::vector<float>& features) const {
    if (features.size() != weights.size())
        throw CorruptError("a stored model has the wrong number of weights");
    return std::inner_product(weights.begin(), weights.end(), features.begin(), 0.F);
}

std::string Logistic::serialise() const {
    std::string text;
    for (const float weight : weights) text += fmt::format("{:.3f}\n", weight);
    return text;
}

Logistic Logistic::parse(std::string_view text) {
    std::istringstream lines{std::string(text)};
    lines.imbue(std::locale::classic());
    return {{std::istream_iterator<float>(lines), std::istream_iterator<float>()}};
}

}  // namespace fovea
