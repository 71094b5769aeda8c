#include "fovea/analyze.h"

#include <fmt/core.h>

#include <algorithm>

#include "embedded/modality_both_svm.h"
#include "embedded/modality_caption_svm.h"
#include "embedded/modality_image_svm.h"
#include "embedded/picture_model.h"
#include "embedded/region_signature_mat.h"
#include "embedded/utility_svm.h"
#include "embedded/visual_concepts_mat.h"
#include "figure_view.h"
#include "fovea/analysis_picture.h"
#include "fovea/bytes.h"
#include "fovea/vocabulary.h"
#include "learning/caption_terms.h"
#include "learning/figure_labels.h"
#include "panels/panels.h"
#include "segmentation/salient_segments.h"

namespace fovea {
namespace {

constexpr int regions_per_figure = 24;
constexpr int thumbnail_side = 384, thumbnail_quality = 50;

std::string joint_digest(std::initializer_list<std::string_view> parts) {
    std::string all;
    for (const std::string_view part : parts) all += part;
    return short_digest(all);
}

/// Each panel has an equal share of the regions, and the most salient of all come first.
std::vector<Region> salient_regions(FigureView& view) {
    const int count = static_cast<int>(view.panels.size());
    std::vector<std::pair<int, SalientSegment>> found;
    for (int panel = 0; panel < count; ++panel) {
        const int share = std::max(1, regions_per_figure / count);
        for (const SalientSegment& s : salient_segments(view.panels[panel].hierarchy(), share))
            found.emplace_back(panel, s);
    }
    std::ranges::stable_sort(found, std::greater{}, [](const auto& entry) { return entry.second.saliency; });
    found.resize(std::min<size_t>(found.size(), regions_per_figure));

    std::vector<Region> regions;
    for (const auto& [panel, salient] : found) {
        PanelView& panel_view = view.panels[panel];
        const Hierarchy& hierarchy = panel_view.hierarchy();
        regions.push_back({view.image.to_original(hierarchy.box_of(salient.segment)),
                           panel_view.describe(Footprint::of_segment(hierarchy, salient.segment)), panel,
                           level_of(hierarchy, salient.segment)});
    }
    return regions;
}

}  // namespace

RegionSelector selector_named(std::string_view name) {
    const auto* found = std::ranges::find(selector_names, name);
    if (found == selector_names.end())
        throw RequestError(fmt::format("there is no selector called '{}'", name));
    return static_cast<RegionSelector>(found - selector_names.begin());
}

Analysis analyze_figure(const Figure& figure, std::optional<std::string_view> image,
                        const AnalysisOptions& options) {
    Analysis analysis;
    const std::vector<std::string> terms = caption_terms(figure.caption);
    analysis.utility = classify_utility(terms);
    if (!image) {
        analysis.modality = classify_modality(terms, {});
        return analysis;
    }

    FigureView view(decode_image(*image), figure);
    analysis.width = view.image.width;
    analysis.height = view.image.height;
    const std::vector<PanelReading> readings = view.read_panels();
    analysis.modality = classify_modality(terms, readings);
    for (size_t i = 0; i < readings.size(); ++i) {
        const PanelView& panel = view.panels[i];
        analysis.panels.push_back({.box = view.image.to_original(to_box(panel.picture().frame)),
                                   .descriptor = panel.describe_whole(readings[i].picture, options.extras)});
    }
    analysis.whole = view.panels.size() == 1 ? analysis.panels[0].descriptor
                                             : PanelView(view.clean, cv::Rect({}, view.clean.size()))
                                                   .describe_whole(mean_reading(readings), options.extras);
    analysis.regions = salient_regions(view);
    analysis.pointers = view.described_pointers(options);
    for (const Letter& letter : view.overlays.letters) {
        analysis.letters.push_back({letter.text, view.image.to_original(letter.box)});
    }
    link_sub_captions(view.sub_captions, analysis.letters, analysis.panels);
    if (options.thumbnail) {
        const cv::Mat& pixels = view.image.pixels;
        analysis.thumbnail =
            encode_jpeg(resample(pixels, fit_within(pixels.size(), thumbnail_side)), thumbnail_quality);
    }
    return analysis;
}

std::string draw_analysis_png(std::string_view image, const Analysis& analysis) {
    cv::Mat pixels = decode_image(image).pixels;
    draw_analysis(pixels, analysis);
    return encode_png(pixels);
}

// Raise a number here with any change of code that changes descriptors, or the rest of the analysis.
std::string descriptor_model_id() {
    return "descriptors-3-" +
           joint_digest({embedded::picture_model_digest(), embedded::region_signature_mat_digest(),
                         embedded::visual_concepts_mat_digest()});
}

std::string analysis_model_id() {
    const std::string labels = joint_digest(
        {embedded::modality_both_svm_digest(), embedded::modality_caption_svm_digest(),
         embedded::modality_image_svm_digest(), embedded::utility_svm_digest(), imaging_lexicon_origin()});
    return descriptor_model_id() + " analysis-1-" + labels + " " + pointer_model_id();
}

}  // namespace fovea
