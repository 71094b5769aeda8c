#include "pointers/drawn_pointers.h"

#include <opencv2/imgproc.hpp>

#include "decode/decode_image.h"
#include "pointers/stencil.h"

namespace fovea {
namespace {

void design_asterisk(PointerDesign& design, Chance& chance, float size) {
    design.head_length = design.head_width = design.length = std::clamp(size, 6.F, 30.F);
    design.star = chance.happens(0.3F);
    design.arms = design.star ? chance.among(std::array{5, 5, 5, 5, 5, 6, 8})
                              : chance.among(std::array{5, 5, 6, 6, 6, 8});
    design.shaft_width = design.length * chance.uniform(0.08F, design.arms == 8 ? 0.15F : 0.26F);
    design.taper = chance.scale(1, 3);
    design.notch = chance.uniform(-0.05F, 0.14F);
}

void design_arrowhead(PointerDesign& design, Chance& chance, float size) {
    const bool open = chance.happens(0.12F), notched = !open && chance.happens(0.5F);
    // Only its base shows which way a squat arrowhead points.
    const float slenderness = std::sqrt(
        chance.happens(0.15F) ? chance.scale(1.8F, 3.5F) : chance.scale(open || notched ? 0.7F : 0.9F, 1.9F));
    design.length = design.head_length = size * slenderness;
    design.head_width = size / slenderness;
    if (open) {
        design.stroke = std::max(0.8F, design.head_width * chance.uniform(0.08F, 0.25F));
    } else if (notched) {
        design.notch = chance.uniform(0.15F, 0.45F);
        if (chance.happens(0.4F)) design.flank_bow = chance.uniform(0.F, 0.08F);
    }
}

void design_arrow(PointerDesign& design, Chance& chance, float size) {
    const bool block = size > 5.5F && chance.happens(0.33F), open = !block && chance.happens(0.38F);
    const float slenderness = std::sqrt(block  ? chance.scale(0.45F, 1.2F)
                                        : open ? chance.scale(0.5F, 1.4F)
                                               : chance.scale(0.75F, chance.happens(0.25F) ? 3 : 1.6F));
    design.head_length = size * slenderness;
    design.head_width = size / slenderness;
    design.shaft_width = std::max(
        0.6F, design.head_width * (block  ? chance.uniform(0.33F, chance.happens(0.25F) ? 0.75F : 0.6F)
                                   : open ? chance.scale(0.05F, 0.27F)
                                          : chance.scale(0.08F, 0.4F)));
    design.length = design.head_length + size * (block ? chance.scale(0.5F, 4) : chance.scale(0.7F, 9));
    if (open) {
        design.stroke = design.shaft_width * chance.uniform(0.85F, 1.1F);
    } else if (chance.happens(block ? 0.1F : 0.45F)) {
        design.notch = chance.happens(0.06F) ? -chance.uniform(0.1F, 0.4F) : chance.uniform(0.08F, 0.4F);
        if (chance.happens(0.4F)) design.flank_bow = chance.uniform(0.F, 0.08F);
    }
    if (!open && chance.happens(0.08F)) design.taper = chance.scale(0.3F, 2);
    if (design.kind == PointerKind::curved_arrow) {
        design.length = design.head_length + size * chance.scale(1.5F, 5);
        design.bend = chance.uniform(0.9F, 2.6F) * (chance.happens(0.5F) ? 1 : -1);
        if (block) design.taper = chance.scale(0.15F, 1);
    }
}

cv::Scalar random_colour(Chance& chance) {
    static const std::array<cv::Scalar, 12> palette{{{0, 0, 255},
                                                     {20, 20, 230},
                                                     {30, 30, 180},
                                                     {0, 255, 255},
                                                     {60, 235, 245},
                                                     {189, 129, 79},
                                                     {230, 170, 0},
                                                     {230, 40, 20},
                                                     {60, 220, 60},
                                                     {80, 200, 140},
                                                     {20, 160, 250},
                                                     {200, 50, 210}}};
    const float pick = chance.uniform(0.F, 1.F);
    if (pick < 0.44F) return cv::Scalar::all(chance.happens(0.6F) ? 255 : chance.uniform(205, 255));
    if (pick < 0.70F) return cv::Scalar::all(chance.happens(0.5F) ? 0 : chance.uniform(0, 45));
    if (pick < 0.75F) return cv::Scalar::all(chance.uniform(40, 210));
    cv::Scalar colour = chance.among(palette);
    const double paleness = chance.happens(0.25F) ? chance.uniform(0., 0.7) : 0;
    for (int c = 0; c < 3; ++c)
        colour[c] = std::clamp(colour[c] + paleness * (255 - colour[c]) + chance.normal(14), 0., 255.);
    return colour;
}

/// A colour that differs from most of what lies under `points`.
cv::Scalar visible_colour(const cv::Mat& picture, const std::vector<cv::Point2f>& points, Chance& chance) {
    const double least = chance.uniform(35, 90);
    cv::Scalar colour;
    for (int attempt = 0; attempt < 30; ++attempt) {
        colour = random_colour(chance);
        const auto hidden = std::ranges::count_if(points, [&](cv::Point at) {
            return cv::Rect({}, picture.size()).contains(at) &&
                   cv::norm(cv::Scalar(picture.at<cv::Vec3b>(at)) - colour, cv::NORM_INF) < least;
        });
        if (hidden * 4 <= std::ssize(points)) break;
    }
    return colour;
}

cv::Scalar edge_colour(const cv::Scalar& fill, Chance& chance) {
    if (chance.happens(0.2F)) return random_colour(chance);
    const bool grey = fill[0] == fill[2];
    if (!grey && chance.happens(0.5F)) return fill * 0.65;
    return cv::Scalar::all(fill[1] > 128 ? chance.uniform(0, 50) : chance.uniform(190, 256));
}

void cut_dashes(Stencil& stencil, const PointerShape& shape, Chance& chance) {
    const PointerDesign& design = shape.design;
    const float gap = std::max(1.5F, design.shaft_width * chance.uniform(0.8F, 2.F));
    const float period = gap * chance.uniform(2.F, 3.5F);
    const float first = design.head_length + chance.uniform(gap, period);
    const cv::Point2f across = perpendicular(shape.direction) * design.shaft_width;
    for (int dash = 0; first + dash * period < design.length; ++dash) {
        const cv::Point2f middle = shape.tip - shape.direction * (first + dash * period);
        stencil.cut(middle - across, middle + across, gap);
    }
}

}  // namespace

PointerDesign random_design(Chance& chance, float head_size) {
    using enum PointerKind;
    const float pick = chance.uniform(0.F, 1.F);
    PointerDesign design{pick < 0.62F   ? arrow
                         : pick < 0.68F ? curved_arrow
                         : pick < 0.87F ? arrowhead
                                        : asterisk};
    if (design.kind == asterisk) {
        design_asterisk(design, chance, head_size);
    } else if (design.kind == arrowhead) {
        design_arrowhead(design, chance, std::max(head_size, 6.5F));
    } else {
        design_arrow(design, chance, head_size);
    }
    return design;
}

Paint paint_pointer(cv::Mat& picture, const PointerShape& shape, Chance& chance) {
    const PointerDesign& design = shape.design;
    const float size = design.head_size(), edge = std::max(0.7F, size * chance.scale(0.04F, 0.13F));
    std::vector<cv::Point2f> head;
    for (const cv::Point2f vertex : shape.outline) {
        if (length_of(vertex - shape.tip) < 1.3F * std::max(design.head_length, design.head_width))
            head.push_back(vertex);
    }
    head.push_back(shape.tip - shape.direction * (design.head_length / 2));
    const cv::Scalar colour = visible_colour(picture, head, chance);
    const bool roomy = design.stroke == 0 && size > 8 &&
                       (design.kind == PointerKind::arrowhead || design.star || design.shaft_width > 3);
    const bool jagged = chance.happens(0.1F);
    const auto stencil_for = [&](const std::vector<cv::Point2f>& outline) {
        Stencil stencil(outline, edge + 1, picture.size());
        stencil.jagged = jagged;
        return stencil;
    };
    if (chance.happens(0.08F)) {
        std::vector<cv::Point2f> moved = shape.outline;
        const cv::Point2f offset = unit_vector(chance.angle()) * chance.uniform(1.F, 2.5F);
        for (cv::Point2f& vertex : moved) vertex += offset;
        Stencil shadow = stencil_for(moved);
        shadow.fill(moved);
        shadow.paint(picture, cv::Scalar::all(colour[1] + colour[2] < 100 ? 255 : 0),
                     chance.uniform(0.4F, 1.F));
    }
    Stencil body = stencil_for(shape.outline);
    // A thin shaft may carry a hollow head too.
    if (chance.happens(roomy                                                                 ? 0.16F
                       : design.stroke == 0 && size > 8 && design.kind == PointerKind::arrow ? 0.05F
                                                                                             : 0)) {
        body.stroke(shape.outline, edge, true);
        body.paint(picture, colour);
        return {cv::Vec3f(colour[0], colour[1], colour[2]), roomy};
    }
    body.fill(shape.outline);
    if (design.stroke > 0 && chance.happens(0.3F)) body.stroke(shape.outline, 0.5F, true);
    const bool dashed = design.kind == PointerKind::arrow && design.length > 2.5F * size &&
                        design.shaft_width < 0.35F * design.head_width && chance.happens(0.1F);
    if (dashed) cut_dashes(body, shape, chance);
    const bool edged = !dashed && chance.happens(roomy ? 0.28F : 0.08F);
    const auto paint_edge = [&] {
        Stencil border = stencil_for(shape.outline);
        border.stroke(shape.outline, roomy ? edge : edge + 1, true);
        border.paint(picture, edge_colour(colour, chance));
    };
    if (edged && !roomy) paint_edge();
    body.paint(picture, colour, chance.happens(0.12F) ? chance.uniform(0.6F, 1.F) : 1);
    if (roomy && chance.happens(0.06F)) {  // Shading: one side is darker.
        const std::vector side(shape.outline.begin(),
                               shape.outline.begin() + std::ssize(shape.outline) / 2 + 1);
        Stencil shade = stencil_for(side);
        shade.fill(side);
        shade.paint(picture, cv::Scalar::all(90), chance.uniform(0.15F, 0.5F));
    }
    if (edged && roomy) paint_edge();
    return {cv::Vec3f(colour[0], colour[1], colour[2]), false, dashed};
}

cv::Rect2f paint_text(cv::Mat& picture, const std::string& text, cv::Point2f middle, float height,
                      Chance& chance) {
    const int font =
        chance.among(std::array{cv::FONT_HERSHEY_SIMPLEX, cv::FONT_HERSHEY_SIMPLEX, cv::FONT_HERSHEY_DUPLEX,
                                cv::FONT_HERSHEY_COMPLEX, cv::FONT_HERSHEY_TRIPLEX});
    const float weight = height * chance.uniform(0.06F, font == cv::FONT_HERSHEY_SIMPLEX ? 0.22F : 0.12F);
    const float advance = float(cv::getTextSize(text, font, 1, 1, nullptr).width - 5) / 21;
    const cv::Point2f half(std::max(weight, height * advance * chance.uniform(0.8F, 1.25F)) / 2, height / 2);
    const cv::Rect2f box(middle - half, middle + half);
    Stencil stencil({box.tl(), box.br()}, 1, picture.size());
    stencil.write(text, font, box, weight);
    stencil.paint(picture, visible_colour(picture, {box.tl(), middle, box.br()}, chance));
    return box;
}

void paint_distractor(cv::Mat& picture, Chance& chance) {
    const cv::Point2f at = chance.point_in(picture.size());
    const cv::Point2f along =
        unit_vector(chance.happens(0.5F) ? chance.uniform(0, 8) * float(CV_PI / 4) : chance.angle());
    const cv::Point2f across = perpendicular(along);
    const float small = chance.scale(2.5F, 9), large = chance.scale(8, 50);
    std::vector<std::vector<cv::Point2f>> paths;
    bool solid = false;
    switch (chance.uniform(0, 7)) {
        case 0:
        case 1:
            paths = {{at, at + along * (2 * large)}};
            break;
        case 2:  // A caliper.
            paths = {{at - along * small, at + along * small}, {at - across * small, at + across * small}};
            if (chance.happens(0.3F)) paths.push_back({at, at + unit_vector(chance.angle()) * large});
            break;
        case 3:  // A scale bar.
            paths = {{at, at + along * large}, {at - across * small, at + across * small}};
            break;
        case 4:
            paths = {{at + along * large, at, at + unit_vector(chance.angle()) * (large + 14)}};
            if (large < 20) paths[0].erase(paths[0].begin());
            break;
        default:  // A ring, a frame, or a dot or square on a chart.
            solid = chance.happens(0.4F);
            paths.emplace_back();
            for (int sides = chance.happens(0.6F) ? 20 : 4, i = 0; i <= sides; ++i) {
                const cv::Point2f turn =
                    unit_vector(float(2 * CV_PI * i / sides)) * (solid ? small : large / 2);
                paths[0].push_back(at + along * turn.x + across * turn.y);
            }
    }
    std::vector<cv::Point2f> points;
    for (const auto& path : paths) points.insert(points.end(), path.begin(), path.end());
    const float width = chance.scale(0.7F, 3);
    Stencil stencil(points, width, picture.size());
    for (const auto& path : paths) solid ? stencil.fill(path) : stencil.stroke(path, width);
    stencil.paint(picture, random_colour(chance));
}

void degrade(cv::Mat& picture, Chance& chance) {
    if (chance.happens(0.55F)) cv::GaussianBlur(picture, picture, {5, 5}, chance.scale(0.35F, 1.05F));
    if (chance.happens(0.6F)) picture = decode_image(encode_jpeg(picture, chance.uniform(40, 95))).pixels;
}

}  // namespace fovea
