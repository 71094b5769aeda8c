#include "figure_view.h"

#include <algorithm>

#include "panels/panels.h"
#include "pointers/select_regions.h"

namespace fovea {
namespace {

constexpr int least_panel_pixels = 80 * 80;

void project_bins(Descriptor& descriptor) {
    std::array<float, 64> direction{};
    for (const BinRange range : {lightness_bins, gist_bins, phog_bins}) {
        const float even = 255 / std::sqrt(static_cast<float>(range.count));
        for (int i = range.first; i < range.first + range.count; ++i) {
            direction[i * 37 % 64] += (descriptor.bins[i] - even) * (i / 64 % 2 == 0 ? 1 : -1);
        }
    }
    descriptor.set_signature(direction);
}

}  // namespace

PanelView::PanelView(const cv::Mat& pixels, cv::Rect frame, int area)
    : pixels_(pixels), picture_(make_working_picture(pixels, frame, area)), responses_(picture_) {}

const Hierarchy& PanelView::hierarchy() {
    if (!hierarchy_) hierarchy_ = segment_picture(picture_);
    return *hierarchy_;
}

Descriptor PanelView::describe_whole(const std::vector<std::string>& extras) const {
    return describe(to_box(picture_.frame), extras);
}

Descriptor PanelView::describe(const Footprint& footprint, const std::vector<std::string>&) const {
    Descriptor descriptor = describe_region(picture_, responses_, footprint);
    project_bins(descriptor);
    return descriptor;
}

FigureView::FigureView(DecodedImage decoded, const Figure& figure)
    : image(std::move(decoded)),
      overlays(find_pointers(image.pixels, figure)),
      clean(image.pixels),
      sub_captions(split_caption(figure.caption)) {
    if (!overlays.ink.empty()) {
        clean = image.pixels.clone();
        erase_ink(clean, overlays.ink);
    }
    const std::vector<cv::Rect> frames = split_panels(image.pixels, std::ssize(sub_captions));
    const int area = std::max<int>(least_panel_pixels, working_pixels / frames.size());
    for (const cv::Rect& frame : frames) panels.emplace_back(clean, frame, area);
}

int FigureView::panel_at(Point p) const {
    const auto distance = [&](const PanelView& panel) {
        const Box box = to_box(panel.picture().frame);
        return std::hypot(p.x - std::clamp(p.x, box.x0, box.x1), p.y - std::clamp(p.y, box.y0, box.y1));
    };
    return static_cast<int>(std::ranges::min_element(panels, {}, distance) - panels.begin());
}

void FigureView::choose_pointer_regions(RegionSelector selector) {
    for (Pointer& pointer : overlays.pointers) pointer.roi.panel = panel_at(pointer.tip);
    const auto hierarchy_of = [&](int panel) -> const Hierarchy& { return panels[panel].hierarchy(); };
    select_regions(clean, static_cast<float>(clean.cols) / image.width, selector, hierarchy_of, overlays);
}

std::vector<Pointer> FigureView::described_pointers(const AnalysisOptions& options) {
    choose_pointer_regions(options.selector);
    std::vector<Pointer> pointers = overlays.pointers;
    for (Pointer& pointer : pointers) {
        pointer.roi.descriptor = panels[pointer.roi.panel].describe(pointer.roi.box, options.extras);
        pointer.roi.box = image.to_original(pointer.roi.box);
        pointer.tip = image.to_original(pointer.tip);
        if (pointer.tail) pointer.tail = image.to_original(*pointer.tail);
    }
    return pointers;
}

}  // namespace fovea
