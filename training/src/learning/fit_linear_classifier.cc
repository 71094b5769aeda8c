#include <svm.h>

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>

#include "fovea/error.h"
#include "learning/linear_classifier.h"

namespace fovea {
namespace {

constexpr svm_node end_of_vector{-1, 0};

/// Calls visit(first, second, pair) in libsvm's order of the pairs of classes.
template <class Visit>
void for_each_pair(int classes, Visit visit) {
    for (int first = 0, pair = 0; first < classes; ++first) {
        for (int second = first + 1; second < classes; ++second) visit(first, second, pair++);
    }
}

}  // namespace

LinearClassifier LinearClassifier::train(const std::vector<Sample>& samples, double cost, unsigned seed) {
    LinearClassifier result;
    std::map<std::string, int> uses;
    std::vector<std::string> labels;
    for (const Sample& sample : samples) {
        for (const auto& feature : sample.features) ++uses[feature.first];
        if (std::ranges::count(labels, sample.label) == 0) labels.push_back(sample.label);
    }
    if (labels.size() < 2) throw Error("a classifier needs samples of two classes or more");
    for (const auto& [name, count] : uses) {
        if (count < 2) continue;
        result.rows_.emplace(name, result.names_.size());
        result.names_.push_back(name);
    }

    std::vector<std::vector<svm_node>> vectors(samples.size());
    std::vector<svm_node*> inputs;
    std::vector<double> targets;
    for (size_t i = 0; i < samples.size(); ++i) {
        for (const auto& [name, value] : samples[i].features) {
            if (const auto row = result.rows_.find(name); row != result.rows_.end())
                vectors[i].push_back({row->second, value});
        }
        std::ranges::sort(vectors[i], {}, &svm_node::index);
        vectors[i].push_back(end_of_vector);
        inputs.push_back(vectors[i].data());
        targets.push_back(std::ranges::find(labels, samples[i].label) - labels.begin());
    }
    const svm_problem problem{static_cast<int>(samples.size()), targets.data(), inputs.data()};
    const svm_parameter settings{.svm_type = C_SVC,
                                 .kernel_type = LINEAR,
                                 .cache_size = 100,
                                 .eps = 1e-3,
                                 .C = cost,
                                 .shrinking = 1,
                                 .probability = 1};
    svm_set_print_string_function([](const char*) {});
    std::srand(seed);
    const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
    const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &settings), destroy);

    const int classes = model->nr_class, pairs = classes * (classes - 1) / 2;
    for (int i = 0; i < classes; ++i) result.labels_.push_back(labels[model->label[i]]);
    result.offsets_.assign(model->rho, model->rho + pairs);
    result.slopes_.assign(model->probA, model->probA + pairs);
    result.intercepts_.assign(model->probB, model->probB + pairs);
    result.weights_.resize(result.names_.size() * pairs);
    std::vector<int> starts(classes + 1);
    std::partial_sum(model->nSV, model->nSV + classes, starts.begin() + 1);
    for_each_pair(classes, [&](int first, int second, int pair) {
        for (const auto& [own, coefficients] :
             {std::pair{first, model->sv_coef[second - 1]}, {second, model->sv_coef[first]}}) {
            for (int i = starts[own]; i < starts[own + 1]; ++i) {
                for (const svm_node* node = model->SV[i]; node->index >= 0; ++node) {
                    result.weights_[node->index * pairs + pair] += coefficients[i] * node->value;
                }
            }
        }
    });
    return result;
}

}  // namespace fovea
