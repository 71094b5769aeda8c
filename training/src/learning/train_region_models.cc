#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "descriptors/visual_concepts.h"
#include "figure_view.h"
#include "fovea/train_figure_models.h"
#include "learning/matrices.h"
#include "learning/measures.h"
#include "learning/projection.h"
#include "learning/region_signature.h"
#include "learning/stored_matrix.h"
#include "learning/study_set.h"
#include "segmentation/salient_segments.h"

namespace fovea {
namespace {

constexpr int signature_size = 64;

/// A region, with a row of features for it and for other boxes that people might draw for it.
struct RegionSample {
    const StudyFigure* study = nullptr;
    bool pointed = false;
    cv::Mat1f features, redrawn;
};

Box redrawn(const Box& box, cv::RNG& random) {
    const float growth = std::exp(random.gaussian(0.25) + 0.1);
    const float width = box.width() * growth * std::exp(random.gaussian(0.15)),
                height = box.height() * growth * std::exp(random.gaussian(0.15));
    const float x = box.centre().x + random.gaussian(0.13) * box.width(),
                y = box.centre().y + random.gaussian(0.13) * box.height();
    return {x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

/// The regions of a figure's first two pointers and of its two most salient segments. Each is redrawn twice
/// on the picture, and once on its mirror image in other tones.
void add_samples(const StudyFigure& study, FigureView& view, cv::RNG& random,
                 std::vector<RegionSample>& samples) {
    PanelView& panel = view.panels[0];
    view.choose_pointer_regions(RegionSelector::learned);
    std::vector<std::pair<Box, bool>> boxes;
    for (const Pointer& pointer : view.overlays.pointers) {
        if (boxes.size() < 2) boxes.emplace_back(pointer.roi.box, true);
    }
    for (const SalientSegment& salient : salient_segments(panel.hierarchy(), 3)) {
        const Box box = panel.hierarchy().box_of(salient.segment);
        if (box.area() < 0.3F * view.clean.total()) boxes.emplace_back(box, false);
    }
    cv::Mat mirrored;
    cv::flip(view.clean, mirrored, 1);
    mirrored *= random.uniform(0.8, 1.2);
    const PanelView other(mirrored, cv::Rect({}, mirrored.size()));
    for (const auto& [box, pointed] : boxes) {
        RegionSample sample{&study, pointed, panel.region_features(box)};
        for (int i = 0; i < 2; ++i) sample.redrawn.push_back(panel.region_features(redrawn(box, random)));
        sample.redrawn.push_back(other.region_features(
            redrawn({mirrored.cols - box.x1, box.y0, mirrored.cols - box.x0, box.y1}, random)));
        samples.push_back(sample);
    }
}

// Linear discriminant analysis with each region as a class of its own: the directions in which regions differ
// most, against how much one region's features change when its box is redrawn. The last few dimensions are
// instead the ridge regression from a pointer's region to its caption's topics, which leans the signature
// towards meaning.
cv::Mat1f learn_projection(const std::vector<RegionSample>& samples, int left_out) {
    constexpr int taught_size = 16;
    cv::Mat1f rows, changes, pointed, topics;
    for (const RegionSample& sample : samples) {
        if (sample.study->fold == left_out) continue;
        rows.push_back(sample.features);
        changes.push_back(centred(sample.redrawn, sample.features));
        if (!sample.pointed) continue;
        pointed.push_back(sample.features);
        pointed.push_back(sample.redrawn);
        topics.push_back(cv::repeat(sample.study->topics, 1 + sample.redrawn.rows, 1));
    }
    const cv::Mat1f mean = column_means(pointed);
    cv::Mat1f noise = cross_product(changes, changes) / changes.rows;
    noise.diag() += 0.3F * cv::mean(noise.diag())[0];
    const cv::Mat1f whitener = inverse_root(noise);
    rows = matrix_product(centred(rows, mean), whitener);
    pointed = matrix_product(centred(pointed, mean), whitener);

    const cv::Mat1f distinct = scaled_directions(
        leading_axes(cross_product(rows, rows) / rows.rows, signature_size - taught_size), -0.25F);
    const cv::Mat1f regression = solve_damped(cross_product(pointed, pointed), pointed.rows,
                                              cross_product(pointed, centred(topics, column_means(topics))));
    const cv::Mat1f guesses = matrix_product(pointed, regression);
    const cv::Mat1f taught =
        matrix_product(regression, leading_axes(cross_product(guesses, guesses), taught_size).directions);
    const auto unit = [&](const cv::Mat1f& directions) {
        return cv::Mat1f(directions / cv::norm(matrix_product(pointed, directions)));
    };
    cv::Mat1f directions;
    cv::hconcat(unit(distinct), unit(taught) * 0.7F, directions);
    return centring_projection(mean, spread_evenly(matrix_product(whitener, directions)));
}

/// On the first pointer of each figure, against the others of its fold.
void report_signatures(const FigureTraining& training, const std::vector<RegionSample>& samples) {
    double agreement = 0, found = 0, count = 0;
    for (int fold = 0; fold < study_folds; ++fold) {
        const cv::Mat1f projection = learn_projection(samples, fold);
        cv::Mat1f plain, loose, topics;
        const StudyFigure* last = nullptr;
        for (const RegionSample& sample : samples) {
            if (!sample.pointed || sample.study->fold != fold ||
                std::exchange(last, sample.study) == sample.study)
                continue;
            plain.push_back(project(sample.features, projection));
            loose.push_back(project(sample.redrawn.row(0), projection));
            topics.push_back(sample.study->topics);
        }
        const cv::Mat1f similarities = matrix_product(unit_rows(loose), unit_rows(plain).t());
        agreement += neighbour_agreement(similarities, topics) / study_folds;
        for (int i = 0; i < plain.rows; ++i)
            found += static_cast<int>(std::max_element(similarities[i], similarities[i] + plain.rows) ==
                                      &similarities(i, i));
        count += plain.rows;
    }
    training.report(
        fmt::format("region signature: a redrawn box finds its own region first for {:.3f} of {}; caption "
                    "agreement {:.3f}",
                    found / count, count, agreement));
}

}  // namespace

void train_region_models(const FigureTraining& training) {
    std::vector<StudyFigure> figures = read_study_set(training.data);
    add_topics(figures);
    cv::RNG random(training.seed);
    std::vector<RegionSample> samples;
    cv::Mat1f patches;
    for (const StudyFigure& study : figures) {
        if (study.judged) continue;
        const cv::Mat pixels = study_image(study).pixels;
        const WorkingPicture picture = make_working_picture(pixels, cv::Rect({}, pixels.size()));
        const cv::Mat1f all = concept_patches(Responses(picture), cv::Rect({}, picture.size()));
        for (int i = 0; i < 8; ++i) patches.push_back(all.row(random.uniform(0, all.rows)));
        if (study.topics.empty()) continue;
        FigureView view({pixels, pixels.cols, pixels.rows}, study.figure);
        if (view.panels.size() == 1) add_samples(study, view, random, samples);
    }
    write_file(training.output / "region-signature.mat", serialise_matrix(learn_projection(samples, -1)));
    report_signatures(training, samples);

    cv::theRNG() = cv::RNG(training.seed);
    cv::Mat labels, codebook;
    cv::kmeans(patches, visual_concept_count, labels, {cv::TermCriteria::COUNT, 20, 0}, 1,
               cv::KMEANS_PP_CENTERS, codebook);
    write_file(training.output / "visual-concepts.mat", serialise_matrix(codebook));
}

}  // namespace fovea
