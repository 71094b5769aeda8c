#include <algorithm>
#include <set>

#include "embedded/visual_concepts_mat.h"
#include "fovea/figure_vectors.h"
#include "segmentation/salient_segments.h"
#include "stages/notes.h"
#include "stages/stage.h"

namespace fovea {
namespace {

constexpr int regions_per_figure = 12;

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

/// Describes the figure, its panels and its segments.
void describe_picture(FigureView& view, const std::vector<std::string>& extras, Analysis& analysis) {
    for (size_t i = 0; i < view.panels.size(); ++i)
        analysis.panels[i].descriptor =
            view.panels[i].describe_whole(view.panels[i].reading().signature, extras);
    analysis.whole =
        view.panels.size() == 1
            ? analysis.panels[0].descriptor
            : PanelView(view.clean, cv::Rect({}, view.clean.size())).describe_whole(view.signature(), extras);
    analysis.regions = salient_regions(view);
}

/// Those of the pointers' regions, in their order, then a grid over each panel.
void describe_windows(const FigureView& view, Analysis& analysis) {
    constexpr size_t most_pointed = 8, most_panels = 16;
    std::vector<PlacedVector>& windows = analysis.vectors[window_vectors] = {};
    for (const Pointer& pointer :
         std::span(analysis.pointers).first(std::min(most_pointed, analysis.pointers.size()))) {
        const PanelView& panel = view.panels.at(pointer.roi.panel);
        windows.push_back(
            {panel.window(Footprint::of_box(panel.picture(), view.image.to_pixels(pointer.roi.box))),
             pointer.roi.box, true});
    }
    const size_t panels = std::min(most_panels, view.panels.size());
    for (size_t i = 0; i < panels; ++i) {
        for (const PlacedVector& window : view.panels[i].windows(panels == 1 ? 3 : panels <= 4 ? 2 : 1))
            windows.push_back({window.vector, view.image.to_original(window.box)});
    }
}

/// The panels and pointers' boxes that were found in the full image stay. Only what describes them is new.
void redescribe_from_thumbnail(Workspace& work) {
    Analysis& analysis = work.analysis;
    FigureView& view = *work.thumbnail_view();
    describe_picture(view, work.options.extras, analysis);
    for (Pointer& pointer : analysis.pointers) {
        Region& roi = pointer.roi;
        roi.descriptor =
            view.panels.at(roi.panel).describe(view.image.to_pixels(roi.box), work.options.extras);
    }
    describe_windows(view, analysis);
}

bool stored_descriptors_will_do(const Workspace& work) {
    return work.record("descriptors").version.starts_with(descriptor_model_id()) &&
           std::ranges::all_of(work.options.extras, [&](const std::string& name) {
               return work.analysis.whole.extras.contains(name);
           });
}

std::string version(const AnalysisOptions& options) {
    std::string text = descriptor_model_id();
    for (const std::string& name : std::set(options.extras.begin(), options.extras.end())) text += ' ' + name;
    return text;
}

// The decoder is an input and not part of the version, since descriptors from different decoders can be
// compared.
std::uint64_t inputs(Workspace& work) {
    return joint_hash({decoder_version, work.record("pointers").notes, work.record("panels").notes,
                       work.record("pointer_regions").notes});
}

std::optional<StageOutput> run(Workspace& work) {
    Analysis& analysis = work.analysis;
    FigureView* view = work.view();
    if (view == nullptr) {
        if (!analysis.has_image() || analysis.thumbnail.empty() || stored_descriptors_will_do(work))
            return {};
        redescribe_from_thumbnail(work);
        return StageOutput{.from_thumbnail = true};
    }
    describe_picture(*view, work.options.extras, analysis);
    set_regions_from_notes(work.record("pointer_regions").notes, view->panels.size(), analysis.pointers);
    for (Pointer& pointer : analysis.pointers) view->describe_region(pointer.roi, work.options.extras);
    describe_windows(*view, analysis);
    return StageOutput{};
}

}  // namespace

/// Analysis::whole and Analysis::regions, each panel's descriptor, each pointer's region, and the windows.
const Stage descriptors_stage{version, inputs, run};

// Raise the number with any change of code that makes new descriptors incomparable with old ones.
std::string descriptor_model_id() {
    return "descriptors-6-" + joint_digest({picture_model_digest(), embedded::visual_concepts_mat_digest()});
}

}  // namespace fovea
