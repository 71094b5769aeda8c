#include <opencv2/imgproc.hpp>

#include "copies/extract_features.h"
#include "examples/framed_picture.h"
#include "examples/selection.h"
#include "segmentation/salient_segments.h"

namespace fovea {
namespace {

Example example_of(PanelView& panel_view, const cv::Mat1f& signature, const AnalysisOptions& options) {
    Example example{panel_view.describe_whole(signature, options.extras)};
    for (const int segment : characteristic_segments(panel_view.hierarchy()))
        example.characteristic.push_back(
            panel_view.describe(Footprint::of_segment(panel_view.hierarchy(), segment)));
    return example;
}

PanelView& across_panels(FigureView& view, std::optional<PanelView>& made) {
    return view.panels.size() == 1 ? view.panels[0]
                                   : made.emplace(view.clean, cv::Rect({}, view.clean.size()));
}

// `pixels` show `frame` of the original image. Its regions are its pointers', or itself if it was boxed.
Example whole_example(const cv::Mat& pixels, const Box& frame, bool is_boxed,
                      const AnalysisOptions& options) {
    FigureView view({pixels, cvCeil(frame.width()), cvCeil(frame.height())}, {});
    std::optional<PanelView> made;
    PanelView& panel_view = across_panels(view, made);
    Example example = example_of(panel_view, view.signature(), options);
    if (is_boxed) {
        example.regions = {panel_view.describe(to_box(cv::Rect({}, pixels.size())), options.extras)};
    } else {
        for (const Pointer& pointer : view.described_pointers(options))
            example.regions.push_back(pointer.roi.descriptor);
    }
    example.is_whole = true;
    example.picture = std::make_shared<SoughtPicture>(make_sought_picture(pixels, frame));
    return example;
}

// A figure in a large screenshot has lost detail to the reduction of the whole, so it is decoded again.
Example boxed_picture_example(std::string_view image, DecodedImage decoded, const Box& box,
                              const AnalysisOptions& options) {
    const int longer_side = std::max(decoded.width, decoded.height);
    const float zoom = std::min(3.F, longer_side / std::max(box.width(), box.height()));
    if (longer_side > analysis_side && zoom > 1.2F)
        decoded = decode_image(image, cvRound(zoom * analysis_side));
    const cv::Rect crop = covering_rect(decoded.to_pixels(box), decoded.pixels.size());
    return whole_example(resample(decoded.pixels(crop).clone(), fit_within(crop.size(), analysis_side)),
                         decoded.to_original(to_box(crop)), true, options);
}

// The bounding box stands in for a region that has no pixel in the working picture.
Footprint footprint_of(const WorkingPicture& picture, const Box& box, const cv::Mat1b& pixels) {
    if (pixels.empty()) return Footprint::of_box(picture, box);
    const cv::Mat1b mask = resample(pixels(picture.frame), picture.size()) > 127;
    return cv::countNonZero(mask) == 0 ? Footprint::of_box(picture, box) : Footprint::of_mask(mask);
}

Example region_example(const DecodedImage& decoded, const Selection& selection,
                       const AnalysisOptions& options) {
    FigureView view(decoded, {});
    const cv::Mat1b pixels = selected_pixels(view, selection);
    const Box box = pixels.empty() && selection.box ? decoded.to_pixels(*selection.box)
                                                    : to_box(cv::boundingRect(pixels));
    PanelView& nearest = view.panels[view.panel_at(box.centre())];
    const bool holds_it = intersection(box, to_box(nearest.picture().frame)).area() >= 0.6F * box.area();
    std::optional<PanelView> made;
    PanelView& panel_view = holds_it ? nearest : across_panels(view, made);
    Example example =
        example_of(panel_view, holds_it ? nearest.reading().signature : view.signature(), options);
    const Footprint footprint = footprint_of(panel_view.picture(), box, pixels);
    example.regions = {panel_view.describe_shape(footprint, options.extras)};
    example.windows = {panel_view.window(footprint)};

    SoughtPicture picture = make_sought_picture(decoded.pixels, decoded.frame());
    picture.focus = decoded.to_original(box.centre());
    example.picture = std::make_shared<SoughtPicture>(std::move(picture));
    return example;
}

}  // namespace

Example describe_example(std::string_view image, const Selection& selection, const AnalysisOptions& options) {
    const DecodedImage decoded = decode_image(image);
    require_valid(selection, decoded);
    if (!selection.box && selection.polygon.empty() && selection.segments.empty())
        return whole_example(decoded.pixels, decoded.frame(), false, options);
    if (selection.box && !selection.foreground &&
        frames_a_picture(decoded.pixels,
                         covering_rect(decoded.to_pixels(*selection.box), decoded.pixels.size())))
        return boxed_picture_example(image, decoded, *selection.box, options);
    return region_example(decoded, selection, options);
}

}  // namespace fovea
