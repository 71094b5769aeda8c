#include <fmt/format.h>

#include <map>
#include <sstream>

#include "embedded/utility_labels_tsv.h"
#include "fovea/bytes.h"
#include "fovea/train_figure_models.h"
#include "learning/caption_terms.h"
#include "learning/study_set.h"
#include "learning/utility.h"

namespace fovea {
namespace {

struct LabelledSample {
    LinearClassifier::Sample sample;
    int fold = 0;
};

/// Writes the classifier, and reports its accuracy when each fold is left out in turn.
void train_classifier(const FigureTraining& training, const std::string& name,
                      const std::vector<LabelledSample>& samples, double cost) {
    const auto train_without = [&](int fold) {
        std::vector<LinearClassifier::Sample> kept;
        for (const LabelledSample& s : samples) {
            if (s.fold != fold) kept.push_back(s.sample);
        }
        return LinearClassifier::train(kept, cost, training.seed);
    };
    write_file(training.output / (name + ".svm"), train_without(-1).serialise());
    std::map<std::string, cv::Vec2i> by_label;
    for (int fold = 0; fold < study_folds; ++fold) {
        const LinearClassifier classifier = train_without(fold);
        for (const LabelledSample& s : samples) {
            if (s.fold != fold) continue;
            const cv::Vec2i outcome(
                static_cast<int>(classifier.classify(s.sample.features)[0].label == s.sample.label), 1);
            by_label[s.sample.label] += outcome;
        }
    }
    cv::Vec2d total;
    std::string parts;
    for (const auto& [label, counts] : by_label) {
        total += counts;
        parts += fmt::format(", {} {}/{}", label, counts[0], counts[1]);
    }
    training.report(fmt::format("{}: accuracy {:.3f} of {}{}", name, total[0] / total[1], total[1], parts));
}

}  // namespace

void train_utility_model(const FigureTraining& training, const std::vector<Figure>& articles) {
    std::map<std::string, Figure> figures;
    for (const Figure& figure : articles) figures.emplace(figure.id, figure);
    for (const StudyFigure& study : read_study_set(training.data))
        figures.emplace(study.figure.id, study.figure);
    std::vector<LabelledSample> samples;
    std::istringstream lines{std::string(embedded::utility_labels_tsv())};
    for (std::string id, label; std::getline(lines, id, '\t') && std::getline(lines, label);) {
        if (id == "id") continue;
        const auto figure = figures.find(id);
        if (figure == figures.end())
            throw Error(fmt::format("the labelled figure {} is not in the data", id));
        samples.push_back(
            {{caption_features(caption_terms(figure->second.caption)), label}, fold_of(figure->second)});
    }
    train_classifier(training, "utility", samples, 3);
}

}  // namespace fovea
