#include "pointers/drawn_lesions.h"

#include <opencv2/imgproc.hpp>

#include "decode/decode_image.h"
#include "descriptors/describe_region.h"

namespace fovea {
namespace {

std::vector<cv::Point> lesion_outline(cv::Point2f centre, float size, Chance& chance) {
    const float stretch = std::sqrt(chance.happens(0.3F) ? chance.scale(1.6F, 6) : chance.scale(1, 1.7F));
    const cv::Point2f along = unit_vector(chance.angle());
    const float wobble = chance.scale(0.015F, 0.14F), bow = chance.normal(0.12F) * (stretch - 1);
    const std::array phases{chance.angle(), chance.angle(), chance.angle()};
    std::vector<cv::Point> outline;
    for (int i = 0; i < 40; ++i) {
        const float t = float(2 * CV_PI * i / 40);
        const cv::Point2f p =
            unit_vector(t) *
            (size / 2 *
             (1 + wobble * (std::sin(3 * t + phases[0]) + 0.7F * std::sin(4 * t + phases[1]) +
                            0.5F * std::sin(7 * t + phases[2]))));
        outline.emplace_back(centre + along * (p.x * stretch) +
                             perpendicular(along) * (p.y / stretch + bow * size * std::cos(2 * t)));
    }
    return outline;
}

/// Replaces what is inside `outline` by tissue from elsewhere in the picture, at another brightness.
void blend_lesion(cv::Mat& picture, const std::vector<cv::Point>& outline, float size, Chance& chance) {
    const int blur = 1 + 2 * cvRound(size * chance.scale(0.015F, 0.12F));
    const cv::Rect area = (cv::boundingRect(outline) - cv::Point(blur, blur) + cv::Size(2 * blur, 2 * blur)) &
                          cv::Rect({}, picture.size());
    cv::Mat1b mask(area.size(), 0);
    cv::fillPoly(mask, std::vector{outline}, 255, cv::LINE_8, 0, -area.tl());
    const double around = cv::mean(picture(area))[0];
    const cv::Point elsewhere(chance.point_in(picture.size() - area.size()));
    const cv::Mat donor = chance.happens(0.35F) ? picture(area) : picture(cv::Rect(elsewhere, area.size()));
    double level = around + chance.scale(14, 130) * (chance.happens(0.58F) ? 1 : -1);
    if (level < 0 || level > 270) level = 2 * around - level;
    const double texture = chance.scale(0.15F, 1);
    cv::Mat filling;
    donor.convertTo(filling, -1, texture, level - texture * cv::mean(donor)[0]);
    if (chance.happens(0.22F)) {
        std::vector<cv::Point> rim = outline;
        for (cv::Point& vertex : rim) vertex -= area.tl();
        cv::polylines(filling, rim, true, cv::Scalar::all(level + chance.normal(70)),
                      1 + cvRound(size * chance.scale(0.05F, 0.35F)));
        cv::blur(filling, filling, {3, 3});
    }
    cv::blur(mask, mask, {blur, blur});
    cv::Mat1f share;
    mask.convertTo(share, CV_32F, 1. / 255);
    cv::Mat place = picture(area);
    cv::blendLinear(filling, place, share, cv::Mat1f(1 - share), place);
}

Aim random_aim(const std::vector<cv::Point>& outline, cv::Point2f centre, float size, float side,
               Chance& chance) {
    const size_t vertex = chance(outline.size());
    const cv::Point2f rim = outline[vertex];
    if (chance.happens(0.06F)) {
        const cv::Point2f inside = centre + (rim - centre) * chance.uniform(0.F, 0.5F);
        return {inside, inside, {}};
    }
    const cv::Point2f inward = perpendicular(outline[(vertex + 2) % outline.size()] -
                                             outline[(vertex + outline.size() - 2) % outline.size()]);
    const cv::Point2f heading =
        unit_vector(angle_of(chance.happens(0.5F) ? inward : centre - rim) + chance.normal(0.35F));
    const float gap =
        chance.happens(0.25F) ? -size * chance.uniform(0.F, 0.45F) : side * (0.004F + chance.normal(0.007F));
    const cv::Point2f tip = rim - heading * gap;
    return {tip, tip - heading * (side * chance.scale(0.035F, 0.17F)), heading};
}

}  // namespace

TargetScene drawn_lesions(const std::vector<Scene>& backgrounds, Chance& chance) {
    const cv::Mat& source = chance.among(backgrounds).pixels;
    cv::Mat picture = resample(source, fit_within(source.size(), 512)).clone();
    const float side = float(std::max(picture.cols, picture.rows));
    TargetScene scene;
    std::vector<Box> lesions;
    for (int attempt = 0; attempt < 10; ++attempt) {
        const float size = side * std::clamp(0.075F * std::exp(chance.normal(0.8F)), 0.014F, 0.4F);
        const cv::Point2f centre =
            chance.point_in(picture.size()) * 0.76F + cv::Point2f(picture.cols, picture.rows) * 0.12F;
        const std::vector<cv::Point> outline = lesion_outline(centre, size, chance);
        const cv::Rect bounds = cv::boundingRect(outline) & cv::Rect({}, picture.size());
        const Box box = to_box(bounds);
        const bool outside_body = colour_at(picture, centre)[0] < 10;
        if (bounds.empty() || outside_body ||
            std::ranges::any_of(lesions, [&](const Box& other) { return overlap(other, box) > 0; }))
            continue;
        blend_lesion(picture, outline, size, chance);
        lesions.push_back(box);
        const int pointers = size > 0.08F * side && chance.happens(0.25F) ? chance.uniform(2, 5) : 1;
        for (int i = 0; i < pointers; ++i) {
            scene.aims.push_back(random_aim(outline, centre, size, side, chance));
            scene.targets.push_back(i < 2 ? std::optional(box) : std::nullopt);
        }
    }
    scene.pyramid = make_pyramid(picture);
    return scene;
}

}  // namespace fovea
