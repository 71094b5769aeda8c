#include "fovea/analyze.h"

#include <algorithm>

#include "fovea/analysis_picture.h"
#include "panels/panels.h"
#include "scene.h"
#include "segmentation/salient_segments.h"

namespace fovea {
namespace {

constexpr int regions_per_figure = 24;
constexpr int thumbnail_side = 384, thumbnail_quality = 50;

/// Each panel has an equal share of the regions, and the most salient of all come first.
std::vector<Region> salient_regions(Scene& scene) {
    const int count = static_cast<int>(scene.panels.size());
    std::vector<std::pair<int, SalientSegment>> found;
    for (int panel = 0; panel < count; ++panel) {
        const int share = std::max(1, regions_per_figure / count);
        for (const SalientSegment& s : salient_segments(scene.panels[panel].hierarchy(), share))
            found.emplace_back(panel, s);
    }
    std::ranges::stable_sort(found, std::greater{}, [](const auto& entry) { return entry.second.saliency; });
    found.resize(std::min<size_t>(found.size(), regions_per_figure));

    std::vector<Region> regions;
    for (const auto& [panel, salient] : found) {
        PanelView& view = scene.panels[panel];
        const Hierarchy& hierarchy = view.hierarchy();
        regions.push_back({scene.image.to_original(hierarchy.box_of(salient.segment)),
                           view.describe(Footprint::of_segment(hierarchy, salient.segment)), panel,
                           level_of(hierarchy, salient.segment)});
    }
    return regions;
}

}  // namespace

Analysis analyze_figure(const Figure& figure, std::optional<std::string_view> image,
                        const AnalysisOptions& options) {
    Analysis analysis;
    if (!image) return analysis;
    Scene scene(decode_image(*image), figure);
    analysis.width = scene.image.width;
    analysis.height = scene.image.height;
    for (const PanelView& panel : scene.panels) {
        analysis.panels.push_back({.box = scene.image.to_original(to_box(panel.picture().frame)),
                                   .descriptor = panel.describe_whole(options.extras)});
    }
    analysis.whole =
        scene.panels.size() == 1
            ? analysis.panels[0].descriptor
            : PanelView(scene.clean, cv::Rect({}, scene.clean.size())).describe_whole(options.extras);
    analysis.regions = salient_regions(scene);
    analysis.pointers = scene.described_pointers(options);
    for (const Letter& letter : scene.overlays.letters) {
        analysis.letters.push_back({letter.text, scene.image.to_original(letter.box)});
    }
    link_sub_captions(scene.sub_captions, analysis.letters, analysis.panels);
    if (options.thumbnail) {
        const cv::Mat& pixels = scene.image.pixels;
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

std::string descriptor_model_id() {
    return "regions-1";
}

std::string analysis_model_id() {
    return descriptor_model_id() + " " + pointer_model_id();
}

}  // namespace fovea
