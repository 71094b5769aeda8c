#include "pointers/trace_boundaries.h"

#include <opencv2/imgproc.hpp>

#include "pointers/ink.h"

namespace fovea {
namespace {

/// Pointers are traced with heads this many pixels across, so one tolerance serves all sizes.
constexpr float head_pixels = 18, tolerance = 1.8F;

Patch surroundings(const PointerShape& shape) {
    const PointerDesign& design = shape.design;
    const float pitch = design.head_size() / head_pixels, ahead = 0.5F * head_pixels;
    const bool curved = design.kind == PointerKind::curved_arrow;
    const float behind = curved
                             ? longest_traced * head_pixels
                             : std::min(1.15F * design.length / pitch + ahead, longest_traced * head_pixels);
    const float aside =
        curved ? 4.5F * head_pixels : std::min(0.65F * design.head_width / pitch, 2 * head_pixels) + ahead;
    return Patch::facing({cvRound(behind + ahead), cvRound(2 * aside)}, {behind, aside}, shape.tip,
                         shape.direction, pitch);
}

/// Grey layers in which the pointer is bright: similarity to its colour and, if it is coloured, saturation.
std::vector<cv::Mat1b> colour_layers(const cv::Mat& pixels, const cv::Vec3f& ink) {
    cv::Mat difference;
    if (pixels.channels() == 1) {
        cv::absdiff(pixels, cv::Scalar(ink[1]), difference);
        return {cv::Mat1b(~difference)};
    }
    std::vector<cv::Mat> planes;
    cv::absdiff(pixels, cv::Scalar(ink[0], ink[1], ink[2]), difference);
    cv::split(difference, planes);
    std::vector layers{cv::Mat1b(~cv::max(planes[0], cv::max(planes[1], planes[2])))};
    if (saturation_of(ink) >= least_saturation) {
        cv::split(pixels, planes);
        layers.emplace_back(cv::max(planes[0], cv::max(planes[1], planes[2])) -
                            cv::min(planes[0], cv::min(planes[1], planes[2])));
    }
    return layers;
}

/// The largest outer contour that passes near the tip.
Boundary boundary_in(const cv::Mat& mask, const Patch& patch) {
    std::vector<std::vector<cv::Point>> contours;
    cv::findContours(mask, contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
    std::vector<cv::Point> polygon;
    double largest = 0.08 * head_pixels * head_pixels;
    for (const auto& contour : contours) {
        const double area = -cv::contourArea(contour, true);
        if (area <= largest ||
            std::abs(cv::pointPolygonTest(contour, patch.anchor, true)) > 0.5F * head_pixels)
            continue;
        largest = area;
        cv::approxPolyDP(contour, polygon, tolerance, true);
    }
    Boundary boundary;
    for (const cv::Point vertex : polygon)
        boundary.push_back(patch.to_picture(cv::Point2f(vertex) + cv::Point2f(0.5F, 0.5F)));
    return boundary;
}

}  // namespace

std::vector<Boundary> trace_boundaries(const cv::Mat& picture, const PointerShape& shape,
                                       const Paint& paint) {
    const Patch patch = surroundings(shape);
    const cv::Rect head = cv::Rect(patch.anchor - cv::Point2f(head_pixels, head_pixels / 2),
                                   cv::Size2f(head_pixels, head_pixels)) &
                          cv::Rect({}, patch.size);
    std::vector<Boundary> boundaries;
    for (const cv::Mat1b& layer : colour_layers(patch.cut(picture), paint.colour)) {
        double ink = 0;
        cv::minMaxLoc(layer(head), nullptr, &ink);
        const double tissue = (cv::mean(layer.row(0))[0] + cv::mean(layer.row(layer.rows - 1))[0]) / 2;
        for (const double share : {0.5, 0.7, 0.32, 0.86}) {
            Boundary boundary = boundary_in(layer > tissue + share * (ink - tissue), patch);
            if (boundary.size() >= 3) boundaries.push_back(std::move(boundary));
        }
    }
    return boundaries;
}

std::optional<Recognition> recognise_outline(const BoundaryModel& model, const cv::Mat& picture,
                                             const VerifiedCandidate& verified) {
    const PointerShape& shape = verified.shape;
    std::optional<Recognition> best;
    if (shape.design.kind == PointerKind::asterisk) return best;
    for (const Boundary& boundary : trace_boundaries(picture, shape, verified.paint)) {
        std::optional<Recognition> found =
            recognise_boundary(model, boundary, {shape.tip, 0.5F * shape.design.head_size()});
        if (found && (!best || found->score > best->score)) best = std::move(found);
        constexpr float beyond_doubt = 1;
        if (best && best->score > beyond_doubt) break;
    }
    return best;
}

}  // namespace fovea
