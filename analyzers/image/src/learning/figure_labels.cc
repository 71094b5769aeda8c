#include "learning/figure_labels.h"

#include <algorithm>

#include "embedded/modality_both_svm.h"
#include "embedded/modality_image_svm.h"
#include "embedded/utility_svm.h"

namespace fovea {
namespace {

bool names_a_kind(std::string_view term) {
    return (term[0] == '#' || term[0] == '^') && std::ranges::count(picture_kinds, term.substr(1)) > 0;
}

/// Parsed on first use.
template <std::string_view (*Bytes)()>
const LinearClassifier& shipped() {
    static const LinearClassifier classifier = LinearClassifier::parse(Bytes());
    return classifier;
}

}  // namespace

// The words together have length 1, so that a long caption is no surer than a short one. A named modality
// keeps its weight whatever the length.
Features caption_features(const std::vector<std::string>& terms) {
    Features features;
    const float weight = 1 / std::sqrt(terms.size() + 1.F);
    for (const std::string& term : terms) features.emplace_back(term, names_a_kind(term) ? 0.6F : weight);
    return features;
}

Features panel_features(const std::vector<PanelReading>& panels) {
    if (panels.empty()) return {};
    const PictureReading mean = mean_reading(panels);
    Features features;
    for (size_t kind = 0; kind < picture_kinds.size(); ++kind) {
        features.emplace_back('=' + std::string(picture_kinds[kind]), std::sqrt(mean.kinds[kind]) * 1.5F);
    }
    // The total variation distance between the two least alike panels.
    float discord = 0;
    for (const PanelReading& a : panels) {
        for (const PanelReading& b : panels) {
            discord = std::max<float>(discord, cv::norm(a.picture.kinds, b.picture.kinds, cv::NORM_L1) / 2);
        }
    }
    features.emplace_back("=discord", discord * 1.5F);
    features.emplace_back("=compound", panels.size() > 1 ? 0.5F : 0);
    features.emplace_back("=many", std::log(static_cast<float>(panels.size())) / 2);
    return features;
}

Features modality_features(Evidence evidence, const std::vector<std::string>& terms,
                           const std::vector<PanelReading>& panels) {
    Features features = evidence == Evidence::image ? Features{} : caption_features(terms);
    std::ranges::copy(panel_features(panels), std::back_inserter(features));
    return features;
}

std::vector<LabelProbability> classify_modality(const std::vector<std::string>& terms,
                                                const std::vector<PanelReading>& panels) {
    if (panels.empty()) return {};
    if (terms.empty())
        return shipped<embedded::modality_image_svm>().classify(
            modality_features(Evidence::image, terms, panels));
    return shipped<embedded::modality_both_svm>().classify(modality_features(Evidence::both, terms, panels));
}

std::vector<LabelProbability> classify_utility(const std::vector<std::string>& terms) {
    if (terms.empty()) return {};
    return shipped<embedded::utility_svm>().classify(caption_features(terms));
}

}  // namespace fovea
