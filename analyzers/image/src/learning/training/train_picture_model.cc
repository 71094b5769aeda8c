#include "learning/training/train_picture_model.h"

#include <numeric>

#include "learning/projection.h"
#include "learning/stored_matrix.h"
#include "learning/training/matrices.h"
#include "learning/training/train_dictionaries.h"
#include "panels/panels.h"

namespace fovea {
namespace {

constexpr int first_unscanned_kind = 6;

int kind_of(const StudyFigure& study) {
    const auto* found =
        std::ranges::find(picture_kinds, study.modality.empty() ? study.named_modality : study.modality);
    return found == picture_kinds.end() ? -1 : static_cast<int>(found - picture_kinds.begin());
}

/// A panel, or a variation of it.
struct PanelSample {
    int figure = 0;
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
        const cv::Mat pixels = study_pixels(figures[i]);
        const std::vector<cv::Rect> panels =
            split_panels(pixels, std::ssize(split_caption(figures[i].figure.caption)));
        float total = 0;
        for (const cv::Rect& panel : panels) total += panel.area();
        const int kind = kind_of(figures[i]);
        const bool teaches = !figures[i].judged && (kind >= 0 || !figures[i].topics.empty());
        // The kinds from angiography on are the scarce ones.
        const int variations = !teaches || panels.size() > 4 ? 0 : (kind >= 4 ? 2 : 1) * 2;
        for (const cv::Rect& panel : panels) {
            const cv::Mat content = pixels(panel)(content_box(pixels(panel)));
            add(content, {i, panel.area() / total});
            for (int k = 0; k < variations; ++k)
                add(varied(content, kind, random), {i, panel.area() / total, true});
        }
    }
    return all;
}

/// Evens out the features within each group, gives the groups their weights, and takes the principal
/// components, partly whitened. They are found by subspace iteration (Halko, Martinsson and Tropp 2011).
cv::Mat1f learn_reduction(cv::Mat1f rows, const std::vector<FeatureGroup>& groups, cv::RNG& random) {
    const int components = 320;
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
    return centring_projection(mean, parse_matrix(serialise_matrix(directions, Precision::byte)));
}

/// Ridge regression on the rows that have a target, for all the folds and for all but each.
class FoldedRidge {
  public:
    FoldedRidge(const cv::Mat1f& inputs, const std::vector<int>& folds, const std::vector<cv::Mat1f>& targets,
                float damping)
        : damping_(damping) {
        for (int fold = 0; fold < study_folds; ++fold) {
            cv::Mat1f rows, wanted;
            for (int i = 0; i < inputs.rows; ++i) {
                if (folds[i] != fold || targets[i].empty()) continue;
                rows.push_back(inputs.row(i));
                wanted.push_back(targets[i]);
            }
            grams_.push_back(cross_product(rows, rows));
            moments_.push_back(cross_product(rows, wanted));
        }
    }

    /// -1 leaves none out.
    cv::Mat1f weights_without(int left_out) const {
        cv::Mat1f gram(grams_[0].size(), 0.F), moments(moments_[0].size(), 0.F);
        for (int fold = 0; fold < study_folds; ++fold) {
            if (fold == left_out) continue;
            gram += grams_[fold];
            moments += moments_[fold];
        }
        return solve_damped(gram, damping_, moments);
    }

  private:
    std::vector<cv::Mat1f> grams_, moments_;
    float damping_;
};

/// The principal axes of the readings of scans, with kinds and topics given their shares of the variance.
cv::Mat1f learn_signature(const cv::Mat1f& readings) {
    const cv::Mat1f mean = column_means(readings), rows = centred(readings, mean);
    constexpr int kinds = picture_kinds.size(), dimensions = 64;
    const cv::Mat1f topics = rows.colRange(kinds, rows.cols).clone();
    const cv::Mat1f axes =
        scaled_directions(leading_axes(cross_product(topics, topics), dimensions - kinds), -0.1F);
    cv::Mat1f directions(rows.cols, dimensions, 0.F);
    cv::setIdentity(directions({0, 0, kinds, kinds}), 1 / cv::norm(rows.colRange(0, kinds)));
    cv::Mat1f(axes / cv::norm(matrix_product(topics, axes)))
        .copyTo(directions({kinds, kinds, axes.cols, axes.rows}));
    return centring_projection(mean, spread_evenly(directions));
}

}  // namespace

// The kernel is exp(gamma (cosine - 1)), restricted to a sample of landmarks (Williams and Seeger 2001), so
// the regression can learn from many variations of each picture at no cost to analysis. Guessing the
// caption's topics is what teaches it body part and view, for which there are no labels.
TrainedPictureModel train_picture_model(const std::vector<StudyFigure>& figures, cv::RNG& random) {
    const float gamma = 1.5F;
    const int landmark_count = 2048;
    PictureModel model;
    std::vector<Tile> tiles;
    for (size_t i = 0; i < figures.size(); i += 3) {
        if (figures[i].judged) continue;
        const cv::Mat pixels = study_pixels(figures[i]);
        tiles.emplace_back(pixels(content_box(pixels)));
    }
    model.dictionaries = train_dictionaries(tiles, random);

    const PanelSamples all = sample_panels(figures, model.dictionaries, random);
    cv::Mat1f plain;
    std::vector<int> folds;
    std::vector<cv::Mat1f> kinds, topics;
    for (int i = 0; i < all.features.rows; ++i) {
        const StudyFigure& study = figures[all.samples[i].figure];
        if (!all.samples[i].varied && !study.judged) plain.push_back(all.features.row(i));
        folds.push_back(study.judged ? -1 : study.fold);
        topics.push_back(study.topics);
        kinds.emplace_back();
        if (kind_of(study) >= 0)
            kinds.back() =
                cv::Mat1f(cv::Mat1f::eye(picture_kinds.size(), picture_kinds.size())).row(kind_of(study));
    }
    model.reduction = learn_reduction(plain, all.groups, random);

    std::vector<int> order(plain.rows);
    std::iota(order.begin(), order.end(), 0);
    cv::randShuffle(order, 1, &random);
    cv::Mat1f chosen, among_landmarks;
    for (int i = 0; i < landmark_count; ++i) chosen.push_back(plain.row(order.at(i)));
    chosen = unit_rows(project(chosen, model.reduction));
    cv::vconcat(parse_matrix(serialise_matrix(chosen.t() * gamma, Precision::byte)),
                cv::Mat1f(1, landmark_count, -gamma), model.landmarks);
    cv::exp((matrix_product(chosen, chosen.t()) - 1) * gamma, among_landmarks);
    among_landmarks.diag() += 0.01;
    const cv::Mat1f whitener = inverse_root(among_landmarks);
    const cv::Mat1f inputs = matrix_product(model.kernels(all.features), whitener);

    const FoldedRidge for_kinds(inputs, folds, kinds, 0.1F), for_topics(inputs, folds, topics, 1.5F);
    const auto weights_without = [&](int fold) {
        cv::Mat1f weights;
        cv::hconcat(for_kinds.weights_without(fold), for_topics.weights_without(fold), weights);
        return weights;
    };
    model.outputs =
        centring_projection(cv::Mat1f(1, landmark_count, 0.F), matrix_product(whitener, weights_without(-1)));

    std::vector<std::vector<PanelReading>> held_out(figures.size());
    cv::Mat1f scans;
    for (int fold = 0; fold < study_folds; ++fold) {
        const cv::Mat1f outputs = matrix_product(inputs, weights_without(fold));
        for (int i = 0; i < outputs.rows; ++i) {
            const auto [figure, share, is_varied] = all.samples[i];
            if (is_varied || figures[figure].fold != fold) continue;
            held_out[figure].push_back({PictureReading::of_outputs(outputs[i]), share});
            if (!figures[figure].judged && !figures[figure].topics.empty())
                scans.push_back(held_out[figure].back().picture.row());
        }
    }
    model.signature = learn_signature(scans);
    return {model, held_out};
}

}  // namespace fovea
