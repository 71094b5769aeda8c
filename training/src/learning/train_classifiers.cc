#include <fmt/format.h>

#include <map>
#include <span>
#include <sstream>

#include "embedded/utility_labels_tsv.h"
#include "fovea/bytes.h"
#include "fovea/train_figure_models.h"
#include "learning/caption_terms.h"
#include "learning/figure_labels.h"
#include "learning/measures.h"
#include "learning/projection.h"
#include "learning/train_picture_model.h"

namespace fovea {
namespace {

struct LabelledSample {
    LinearClassifier::Sample sample;
    int fold = 0;
    bool learned = true, measured = true;
    bool in_use = true;  ///< Analysis would give this figure to this classifier.
};

/// Writes the classifier, and reports its accuracy when each fold is left out in turn.
/// Returns how many of the samples in use were right, and how many there were.
cv::Vec2d train_classifier(const FigureTraining& training, const std::string& name,
                           const std::vector<LabelledSample>& samples, double cost) {
    const auto train_without = [&](int fold) {
        std::vector<LinearClassifier::Sample> kept;
        for (const LabelledSample& s : samples) {
            if (s.learned && s.fold != fold) kept.push_back(s.sample);
        }
        return LinearClassifier::train(kept, cost, training.seed);
    };
    write_file(training.output / (name + ".svm"), train_without(-1).serialise());
    std::map<std::string, cv::Vec2i> by_label;
    cv::Vec2d in_use;
    for (int fold = 0; fold < study_folds; ++fold) {
        const LinearClassifier classifier = train_without(fold);
        for (const LabelledSample& s : samples) {
            if (!s.measured || s.fold != fold) continue;
            const cv::Vec2i outcome(
                static_cast<int>(classifier.classify(s.sample.features)[0].label == s.sample.label), 1);
            by_label[s.sample.label] += outcome;
            if (s.in_use) in_use += outcome;
        }
    }
    cv::Vec2d total;
    std::string parts;
    for (const auto& [label, counts] : by_label) {
        total += counts;
        parts += fmt::format(", {} {}/{}", label, counts[0], counts[1]);
    }
    training.report(fmt::format("{}: accuracy {:.3f} of {}{}", name, total[0] / total[1], total[1], parts));
    return in_use;
}

/// The classifiers learn from held-out readings, and so trust the picture model as far as new figures
/// deserve.
void train_modality(const FigureTraining& training, const std::vector<StudyFigure>& figures,
                    const std::vector<std::vector<PanelReading>>& readings) {
    cv::Vec2d overall;
    for (const auto& [evidence, name] : {std::pair{Evidence::image, "image"}, {Evidence::both, "both"}}) {
        std::vector<LabelledSample> samples;
        for (size_t i = 0; i < figures.size(); ++i) {
            const StudyFigure& study = figures[i];
            // Two kinds have too few labels, and borrow those that captions give. These are not measured.
            const bool scarce = study.named_modality == "nuclear" || study.named_modality == "angiography";
            const bool labelled = !study.modality.empty();
            if (evidence == Evidence::image ? !labelled : study.terms.empty() || !(labelled || scarce))
                continue;
            const std::string& label = labelled ? study.modality : study.named_modality;
            samples.push_back({{modality_features(evidence, study.terms, readings[i]), label},
                               study.fold,
                               !study.judged,
                               labelled,
                               evidence == (study.terms.empty() ? Evidence::image : Evidence::both)});
        }
        overall += train_classifier(training, std::string("modality-") + name, samples, 1);
    }
    training.report(fmt::format("modality, with the caption where there is one: accuracy {:.3f} of {}",
                                overall[0] / overall[1], overall[1]));
}

/// Each figure is a query against the others of its fold, none of which the regression that read them had
/// seen.
void report_signatures(const FigureTraining& training, const std::vector<StudyFigure>& figures,
                       const TrainedPictureModel& trained) {
    std::map<std::string, cv::Vec2d> areas;
    double agreement = 0;
    for (int fold = 0; fold < study_folds; ++fold) {
        cv::Mat1f labelled, captioned, topics;
        std::vector<std::string> labels;
        for (size_t i = 0; i < figures.size(); ++i) {
            if (figures[i].fold != fold) continue;
            const cv::Mat1f signature =
                project(mean_reading(trained.held_out[i]).row(), trained.model.signature);
            if (!figures[i].modality.empty()) {
                labelled.push_back(signature);
                labels.push_back(figures[i].modality);
            }
            if (figures[i].judged || figures[i].topics.empty()) continue;
            captioned.push_back(signature);
            topics.push_back(figures[i].topics);
        }
        agreement += neighbour_agreement(cosines(captioned), topics) / study_folds;
        const cv::Mat1f similarities = cosines(labelled);
        for (int query = 0; query < labelled.rows; ++query) {
            std::vector<std::pair<float, bool>> scored;
            for (int other = 0; other < labelled.rows; ++other) {
                if (other != query)
                    scored.emplace_back(similarities(query, other), labels[other] == labels[query]);
            }
            areas[labels[query]] += cv::Vec2d(roc_area(scored), 1);
        }
    }
    double mean = 0;
    std::string parts;
    for (const std::string_view kind : picture_kinds.first(4)) {
        const cv::Vec2d& area = areas[std::string(kind)];
        mean += area[0] / area[1] / 4;
        parts += fmt::format(", {} {:.3f}", kind, area[0] / area[1]);
    }
    training.report(
        fmt::format("picture signature: same-modality ROC area {:.3f}{}; caption agreement {:.3f}", mean,
                    parts, agreement));
}

}  // namespace

void train_picture_models(const FigureTraining& training) {
    std::vector<StudyFigure> figures = read_study_set(training.data);
    add_topics(figures);
    cv::RNG random(training.seed);
    const TrainedPictureModel trained = train_picture_model(figures, random);
    write_file(training.output / "picture.model", trained.model.serialise());
    report_signatures(training, figures, trained);
    train_modality(training, figures, trained.held_out);
}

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
