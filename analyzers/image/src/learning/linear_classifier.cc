#include "learning/linear_classifier.h"

#include <svm.h>

#include <algorithm>
#include <opencv2/core.hpp>

#include "network/matrix_bytes.h"

namespace fovea {
namespace {

constexpr svm_node end_of_vector{-1, 0};

}  // namespace

// libsvm turns the decision values into probabilities (Wu, Lin and Weng 2004). It is handed them through a
// model without support vectors, whose offsets are those values negated.
std::vector<LabelProbability> LinearClassifier::classify(const Features& features) const {
    std::vector<double> negated = offsets_, slopes = slopes_, intercepts = intercepts_;
    for (const auto& [name, value] : features) {
        const auto row = rows_.find(name);
        if (row == rows_.end()) continue;
        const float* weights = &weights_[row->second * negated.size()];
        for (size_t pair = 0; pair < negated.size(); ++pair) negated[pair] -= value * weights[pair];
    }
    std::vector<int> numbers(labels_.size()), no_vectors(labels_.size());
    std::vector<double*> no_coefficients(labels_.size());
    const svm_model model{.param = {.svm_type = C_SVC, .kernel_type = LINEAR},
                          .nr_class = static_cast<int>(labels_.size()),
                          .sv_coef = no_coefficients.data(),
                          .rho = negated.data(),
                          .probA = slopes.data(),
                          .probB = intercepts.data(),
                          .label = numbers.data(),
                          .nSV = no_vectors.data()};
    std::vector<double> probabilities(labels_.size());
    svm_predict_probability(&model, &end_of_vector, probabilities.data());
    std::vector<LabelProbability> result(labels_.size());
    for (size_t i = 0; i < labels_.size(); ++i)
        result[i] = {labels_[i], static_cast<float>(probabilities[i])};
    std::ranges::stable_sort(result, std::greater{}, &LabelProbability::probability);
    return result;
}

std::string LinearClassifier::serialise() const {
    ByteWriter writer;
    for (const auto* list : {&labels_, &names_}) {
        writer.varint(list->size());
        for (const std::string& text : *list) writer.text(text);
    }
    for (const auto* list : {&offsets_, &slopes_, &intercepts_}) {
        for (const double value : *list) writer.real(value);
    }
    write_halves(writer, cv::Mat1f(weights_));
    return writer.bytes;
}

LinearClassifier LinearClassifier::parse(std::string_view bytes) {
    ByteReader reader(bytes);
    LinearClassifier result;
    for (auto* list : {&result.labels_, &result.names_}) {
        list->resize(reader.count());
        for (std::string& text : *list) text = reader.text();
    }
    for (const std::string& name : result.names_) result.rows_.emplace(name, result.rows_.size());
    const size_t pairs = result.labels_.size() * (result.labels_.size() - 1) / 2;
    for (auto* list : {&result.offsets_, &result.slopes_, &result.intercepts_}) {
        while (list->size() < pairs) list->push_back(reader.real());
    }
    read_halves(reader, 1, static_cast<int>(pairs * result.names_.size())).copyTo(result.weights_);
    reader.expect_end();
    return result;
}

}  // namespace fovea
