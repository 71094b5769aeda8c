#include "figure_view.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "descriptors/extras.h"
#include "descriptors/region_tones.h"
#include "learning/content_box.h"
#include "panels/panels.h"
#include "pointers/select_regions.h"

namespace fovea {
namespace {

constexpr int least_panel_pixels = 80 * 80;

Vector quantised_signature(const cv::Mat1f& signature) {
    static const ModelId model = model_id(descriptor_model_id());
    return quantise(model, {signature[0], signature.total()});
}

cv::Mat1b shape_within_box(const Footprint& footprint) {
    return footprint.mask.empty() ? footprint.mask : footprint.mask(cv::boundingRect(footprint.mask));
}

}  // namespace

PanelView::PanelView(const cv::Mat& pixels, cv::Rect frame, int area)
    : pixels_(pixels),
      content_(content_box(pixels(frame)) + frame.tl()),
      picture_(make_working_picture(pixels, frame, area)),
      responses_(picture_) {}

const Hierarchy& PanelView::hierarchy() {
    if (!hierarchy_) hierarchy_ = segment_picture(picture_);
    return *hierarchy_;
}

const PictureReading& PanelView::reading() const {
    if (!reading_) reading_ = read_picture(pixels_(content_));
    return *reading_;
}

Descriptor PanelView::describe_whole(const cv::Mat1f& signature,
                                     const std::vector<std::string>& extras) const {
    Descriptor descriptor = without_signature(Footprint::of_box(picture_, to_box(picture_.frame)), extras);
    descriptor.signature = quantised_signature(signature);
    return descriptor;
}

Descriptor PanelView::describe(const Footprint& footprint, const std::vector<std::string>& extras) const {
    return describe_part(footprint, {}, extras);
}

Descriptor PanelView::describe_shape(const Footprint& footprint,
                                     const std::vector<std::string>& extras) const {
    return describe_part(footprint, shape_within_box(footprint), extras);
}

Vector PanelView::window(const Footprint& footprint) const {
    return quantised_signature(
        window_signature(reading(), shares_of_content(footprint.box), shape_within_box(footprint)));
}

std::vector<PlacedVector> PanelView::windows(int side) const {
    // They keep off the rim, where findings seldom are.
    const float step = 1.F / (side + 2), size = side == 1 ? 1 : 2 * step,
                first = (1 - size - (side - 1) * step) / 2;
    std::vector<PlacedVector> all;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const cv::Rect2f shares(first + column * step, first + row * step, size, size);
            const cv::Rect2f place(content_.x + shares.x * content_.width,
                                   content_.y + shares.y * content_.height, size * content_.width,
                                   size * content_.height);
            all.push_back({quantised_signature(window_signature(reading(), shares)), to_box(place)});
        }
    }
    return all;
}

cv::Rect2f PanelView::shares_of_content(const cv::Rect2f& box) const {
    const cv::Rect2f content = Footprint::of_box(picture_, to_box(content_)).box;
    return {(box.x - content.x) / content.width, (box.y - content.y) / content.height,
            box.width / content.width, box.height / content.height};
}

Descriptor PanelView::describe_part(const Footprint& footprint, const cv::Mat1b& shape,
                                    const std::vector<std::string>& extras) const {
    const cv::Rect2f shares = shares_of_content(footprint.box);
    Descriptor descriptor = without_signature(footprint, extras);
    descriptor.signature =
        quantised_signature(with_tones(region_signature(reading(), shares, shape), descriptor));
    return descriptor;
}

Descriptor PanelView::without_signature(const Footprint& footprint,
                                        const std::vector<std::string>& extras) const {
    Descriptor descriptor = describe_region(picture_, responses_, footprint);
    const cv::Size size = picture_.frame.size();
    const Box& share = descriptor.shape.box;
    const cv::Rect crop = covering_rect(
        {share.x0 * size.width, share.y0 * size.height, share.x1 * size.width, share.y1 * size.height}, size);
    for (const std::string& name : extras) {
        descriptor.extras[name] =
            extra_descriptor(name, pixels_(picture_.frame)(crop), responses_, footprint.box);
    }
    return descriptor;
}

FigureView::FigureView(const DecodedImage& decoded, const Figure& figure)
    : FigureView(decoded, figure, split_panels(decoded.pixels, split_caption(figure.caption)).frames) {}

FigureView::FigureView(const DecodedImage& decoded, const Figure& figure, const std::vector<cv::Rect>& frames)
    : FigureView(decoded, find_pointers(decoded.pixels, figure, frames), frames) {}

FigureView::FigureView(DecodedImage decoded, Overlays found, const std::vector<cv::Rect>& frames)
    : image(std::move(decoded)), overlays(std::move(found)), clean(image.pixels) {
    if (!overlays.ink.empty()) {
        clean = image.pixels.clone();
        erase_ink(clean, overlays.ink);
    }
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

cv::Mat1f FigureView::signature() const {
    cv::Mat1f sum = cv::Mat1f::zeros(panels[0].reading().signature.size());
    for (const PanelView& panel : panels) sum += panel.reading().signature * panel.picture().frame.area();
    return sum / static_cast<double>(clean.total());
}

void FigureView::choose_pointer_regions(RegionSelector selector) {
    for (Pointer& pointer : overlays.pointers) pointer.roi.panel = panel_at(pointer.tip);
    const auto hierarchy_of = [&](int panel) -> const Hierarchy& { return panels[panel].hierarchy(); };
    select_regions(clean, static_cast<float>(clean.cols) / image.width, selector, hierarchy_of, overlays);
}

void FigureView::describe_region(Region& region, const std::vector<std::string>& extras) const {
    region.descriptor = panels[region.panel].describe(region.box, extras);
    region.box = image.to_original(region.box);
}

std::vector<Pointer> FigureView::described_pointers(const AnalysisOptions& options) {
    choose_pointer_regions(options.selector);
    std::vector<Pointer> pointers = overlays.pointers;
    for (Pointer& pointer : pointers) {
        describe_region(pointer.roi, options.extras);
        pointer.tip = image.to_original(pointer.tip);
        if (pointer.tail) pointer.tail = image.to_original(*pointer.tail);
    }
    return pointers;
}

}  // namespace fovea
