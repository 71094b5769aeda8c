#include "learning/train_picture_model.h"

#include <functional>

#include "descriptors/describe_region.h"
#include "learning/projection.h"

#include "learning/matrices.h"
#include "learning/train_dictionaries.h"
#include "network/product.h"
#include "panels/panels.h"

namespace fovea {
namespace {

constexpr int first_unscanned_kind = 6;

/// A panel, or a variation of it.
struct PanelSample {
    int figure = 0, kind = -1;
    float share = 1;
    bool varied = false;
};

struct PanelSamples {
    std::vector<PanelSample> samples;
    cv::Mat1f features;                ///< A row for each.
    std::vector<FeatureGroup> groups;  ///< Those of one sample, for their sizes and weights.
};

/// Another plausible picture of the same thing: cropped and retoned. A photograph may also be turned.
cv::Mat varied(const cv::Mat& content, int kind, cv::RNG& random) {
    const bool scan = kind < first_unscanned_kind;
    const double share = random.uniform(scan ? 0.65 : 0.45, 1.0);
    const auto span = [&](int length) {
        const int kept = std::clamp(cvRound(length * share * random.uniform(0.87, 1.13)), 1, length);
        const int begin = random.uniform(0, length - kept + 1);
        return cv::Range(begin, begin + kept);
    };
    const cv::Range rows = span(content.rows), columns = span(content.cols);
    const double gamma = std::exp(random.gaussian(0.15));
    cv::Mat1b curve(1, 256);
    for (int i = 0; i < 256; ++i) curve(i) = cv::saturate_cast<uchar>(255 * std::pow(i / 255.0, gamma));
    cv::Mat picture;
    cv::LUT(content(rows, columns), curve, picture);
    if (!scan && picture_kinds[kind] != "diagram" && random.uniform(0, 2) == 0)
        cv::rotate(picture.clone(), picture, random.uniform(0, 3));
    return picture;
}

PanelSamples sample_panels(const std::vector<StudyFigure>& figures,
                           const std::vector<PatchDictionary>& dictionaries, cv::RNG& random) {
    PanelSamples all;
    const auto add = [&](const cv::Mat& content, PanelSample sample) {
        all.groups = tile_features(Tile(content), dictionaries);
        all.features.push_back(joined(all.groups));
        all.samples.push_back(sample);
    };
    for (int i = 0; i < std::ssize(figures); ++i) {
        const DecodedImage image = study_image(figures[i]);
        const cv::Mat& pixels = image.pixels;
        const std::vector<cv::Rect> panels =
            split_panels(pixels, std::ssize(split_caption(figures[i].figure.caption)));
        float total = 0;
        for (const cv::Rect& panel : panels) total += panel.area();
        for (const cv::Rect& panel : panels) {
            const int kind = kind_of(figures[i], image.to_original(to_box(panel)));
            const bool teaches = !figures[i].judged && (kind >= 0 || !figures[i].topics.empty());
            // The kinds from angiography on are the scarce ones.
            const int variations = !teaches || panels.size() > 4 ? 0 : kind >= 4 ? 6 : 3;
            const cv::Mat content = pixels(panel)(content_box(pixels(panel)));
            add(content, {i, kind, panel.area() / total});
            for (int k = 0; k < variations; ++k)
                add(varied(content, kind, random), {i, kind, panel.area() / total, true});
        }
    }
    return all;
}

/// Evens out the features within each group, gives the groups their weights, and takes the principal
/// components, partly whitened. They are found by subspace iteration (Halko, Martinsson and Tropp 2011).
cv::Mat1f learn_reduction(cv::Mat1f rows, const std::vector<FeatureGroup>& groups, cv::RNG& random) {
    constexpr int components = 512;
    const cv::Mat1f mean = column_means(rows);
    rows = centred(rows, mean);
    cv::Mat1f deviations, scales(mean.size());
    cv::sqrt(column_means(rows.mul(rows)), deviations);
    int first = 0;
    for (const FeatureGroup& group : groups) {
        const cv::Range range(first, first + group.values.cols);
        const cv::Mat1f deviation = deviations.colRange(range);
        const cv::Mat1f evened = 1 / (deviation + 0.5 * cv::mean(deviation)[0]);
        cv::Mat1f(evened * (std::sqrt(group.weight) / cv::norm(evened.mul(deviation))))
            .copyTo(scales.colRange(range));
        first = range.end;
    }
    rows = rows.mul(cv::repeat(scales, rows.rows, 1));

    cv::Mat1f basis(rows.cols, components + 32);
    random.fill(basis, cv::RNG::NORMAL, 0, 1);
    const cv::Mat1f transposed = rows.t();
    for (int round = 0; round < 4; ++round) {
        cv::Mat1f scores = matrix_product(rows, basis);
        scores = matrix_product(scores, inverse_root(cross_product(scores, scores)));
        basis = matrix_product(transposed, scores);
        basis = matrix_product(basis, inverse_root(cross_product(basis, basis)));
    }
    const cv::Mat1f scores = matrix_product(rows, basis);
    const Axes axes = leading_axes(cross_product(scores, scores) / rows.rows, components);
    const cv::Mat1f directions =
        matrix_product(basis, scaled_directions(axes, -0.17F)).mul(cv::repeat(scales.t(), 1, components));
    return centring_projection(mean, directions);
}

cv::Mat1f rows_where(const cv::Mat1f& rows, const std::function<bool(int)>& keep) {
    cv::Mat1f kept;
    for (int i = 0; i < rows.rows; ++i) {
        if (keep(i)) kept.push_back(rows.row(i));
    }
    return kept;
}

/// A sample as the regression sees it. A target that it lacks is empty.
struct RegressionSample {
    cv::Mat1f components, kind, topics;
    bool varied = false;
};

// The kernel is exp(gamma (cosine - 1)), restricted to a sample of landmarks (Williams and Seeger 2001), so
// the regression can learn from many variations of each picture at no cost to analysis.
void learn_regression(std::vector<RegressionSample> samples, cv::RNG& random, PictureModel& model) {
    constexpr float gamma = 1.5F;
    constexpr int most_landmarks = 2048;
    for (int i = std::ssize(samples) - 1; i > 0; --i)
        std::swap(samples[i], samples[random.uniform(0, i + 1)]);
    cv::Mat1f chosen, components, among_landmarks;
    for (const RegressionSample& sample : samples) {
        components.push_back(sample.components);
        if (!sample.varied && chosen.rows < most_landmarks) chosen.push_back(sample.components);
    }
    chosen = chosen.rowRange(0, chosen.rows / product_step * product_step);
    cv::Mat1f exponents = chosen.t() * gamma;
    exponents.push_back(cv::Mat1f(1, chosen.rows, -gamma));
    model.landmarks = CompactProjection(exponents);
    cv::exp(project(chosen, exponents), among_landmarks);
    among_landmarks.diag() += 0.01;
    const cv::Mat1f whitener = inverse_root(among_landmarks);
    const cv::Mat1f inputs = matrix_product(model.kernels(components), whitener);

    const auto ridge = [&](cv::Mat1f RegressionSample::*target, float damping) {
        cv::Mat1f wanted;
        for (const RegressionSample& sample : samples) wanted.push_back(sample.*target);
        const cv::Mat1f rows = rows_where(inputs, [&](int i) { return !(samples[i].*target).empty(); });
        return solve_damped(cross_product(rows, rows), damping, cross_product(rows, wanted));
    };
    cv::Mat1f weights;
    cv::hconcat(ridge(&RegressionSample::kind, 0.2F), ridge(&RegressionSample::topics, 2.5F), weights);
    model.outputs = centring_projection(cv::Mat1f(1, chosen.rows, 0.F), matrix_product(whitener, weights));
}

/// The principal axes of the readings of scans, with kinds and topics given their shares of the variance.
cv::Mat1f learn_signature(const cv::Mat1f& readings) {
    const cv::Mat1f mean = column_means(readings), rows = centred(readings, mean);
    constexpr int kinds = picture_kinds.size(), dimensions = 64;
    const cv::Mat1f topics = rows.colRange(kinds, rows.cols).clone();
    const cv::Mat1f axes =
        scaled_directions(leading_axes(cross_product(topics, topics), dimensions - kinds), -0.1F);
    cv::Mat1f directions(rows.cols, dimensions, 0.F);
    cv::setIdentity(directions({0, 0, kinds, kinds}), 1.2F / cv::norm(rows.colRange(0, kinds)));
    cv::Mat1f(axes / cv::norm(matrix_product(topics, axes)))
        .copyTo(directions({kinds, kinds, axes.cols, axes.rows}));
    return centring_projection(mean, spread_evenly(directions));
}

}  // namespace

// Guessing the caption's topics is what teaches the model body part and view, for which there are no labels.
TrainedPictureModel train_picture_model(const std::vector<StudyFigure>& figures, cv::RNG& random) {
    PictureModel model;
    std::vector<Tile> tiles;
    for (size_t i = 0; i < figures.size(); i += 3) {
        if (figures[i].judged) continue;
        const cv::Mat pixels = study_image(figures[i]).pixels;
        tiles.emplace_back(pixels(content_box(pixels)));
    }
    model.dictionaries = train_dictionaries(tiles, random);

    const PanelSamples all = sample_panels(figures, model.dictionaries, random);
    const auto figure_of = [&](int sample) -> const StudyFigure& {
        return figures[all.samples[sample].figure];
    };
    const cv::Mat1f plain =
        rows_where(all.features, [&](int i) { return !all.samples[i].varied && !figure_of(i).judged; });
    model.reduction = CompactProjection(learn_reduction(plain, all.groups, random));
    const cv::Mat1f components = model.components(all.features);
    const auto learn_without = [&](int fold) {
        const cv::Mat1f one_hot = cv::Mat1f::eye(picture_kinds.size(), picture_kinds.size());
        std::vector<RegressionSample> samples;
        for (int i = 0; i < components.rows; ++i) {
            const StudyFigure& study = figure_of(i);
            const int kind = all.samples[i].kind;
            if (study.judged || study.fold == fold || (kind < 0 && study.topics.empty())) continue;
            samples.push_back({components.row(i), kind < 0 ? cv::Mat1f() : one_hot.row(kind), study.topics,
                               all.samples[i].varied});
        }
        learn_regression(std::move(samples), random, model);
    };

    std::vector<std::vector<PanelReading>> held_out(figures.size());
    cv::Mat1f scans;
    for (int fold = 0; fold < study_folds; ++fold) {
        learn_without(fold);
        for (int i = 0; i < components.rows; ++i) {
            if (all.samples[i].varied || figure_of(i).fold != fold) continue;
            const PictureReading reading = model.read_components(components.row(i));
            held_out[all.samples[i].figure].push_back({reading, all.samples[i].share});
            if (!figure_of(i).judged && !figure_of(i).topics.empty()) scans.push_back(reading.row());
        }
    }
    learn_without(-1);
    model.signature = learn_signature(scans);
    return {model, held_out};
}

}  // namespace fovea
