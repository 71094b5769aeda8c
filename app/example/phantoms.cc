#include "phantoms.h"

#include <opencv2/imgproc.hpp>

#include "pointers/pointer_shapes.h"

namespace fovea {
namespace {

constexpr int side = 512;
constexpr float turn = 2 * std::numbers::pi_v<float>;
using Outline = std::vector<cv::Point2f>;

/// Grey levels, or stain densities, laid down shape by shape.
struct Canvas {
    Chance& chance;
    cv::Mat1f levels = cv::Mat1f(side, side, 0.F);

    /// An ellipse, turned by `tilt`, whose radius wanders by the share `wobble`.
    Outline blob(cv::Point2f centre, cv::Size2f radii, float tilt = 0, float wobble = 0.02F) {
        const std::array phases{chance.angle(), chance.angle(), chance.angle()};
        Outline outline;
        for (int i = 0; i < 72; ++i) {
            const float t = turn * i / 72;
            const float r = 1 + wobble * (std::sin(2 * t + phases[0]) + std::sin(3 * t + phases[1]) +
                                          0.5F * std::sin(5 * t + phases[2]));
            outline.push_back(centre + unit_vector(tilt) * (r * radii.width * std::cos(t)) +
                              perpendicular(unit_vector(tilt)) * (r * radii.height * std::sin(t)));
        }
        return outline;
    }

    /// A smooth closed curve near `corners`, by Chaikin's corner cutting.
    Outline rounded(Outline corners) {
        for (cv::Point2f& corner : corners) corner += chance.point_in({8, 8}) - cv::Point2f(4, 4);
        for (int round = 0; round < 4; ++round) {
            Outline finer;
            for (size_t i = 0; i < corners.size(); ++i) {
                const cv::Point2f a = corners[i], b = corners[(i + 1) % corners.size()];
                finer.insert(finer.end(), {0.75F * a + 0.25F * b, 0.25F * a + 0.75F * b});
            }
            corners = finer;
        }
        return corners;
    }

    /// Fills an outline, or with a `width` strokes it as an open path.
    void lay(const Outline& outline, float level, float softness = 1, float opacity = 1, int width = 0) {
        const int margin = cvCeil(3 * softness) + width + 2;
        const cv::Rect area =
            (cv::boundingRect(outline) - cv::Point(margin, margin) + cv::Size(2 * margin, 2 * margin)) &
            cv::Rect(0, 0, side, side);
        if (area.empty()) return;
        std::vector<std::vector<cv::Point>> fine(1);
        for (const cv::Point2f point : outline) fine[0].emplace_back((point - cv::Point2f(area.tl())) * 16);
        cv::Mat1b mask(area.size(), 0);
        width > 0 ? cv::polylines(mask, fine, false, 255, width, cv::LINE_AA, 4)
                  : cv::fillPoly(mask, fine, 255, cv::LINE_AA, 4);
        cv::Mat1f share;
        mask.convertTo(share, CV_32F, opacity / 255);
        cv::GaussianBlur(share, share, {}, softness);
        levels(area) += share.mul(level - levels(area));
    }

    /// Noise of unit deviation whose grains are `grain` pixels across.
    cv::Mat1f noise(cv::Size2f grain) {
        cv::Mat1f coarse(cvRound(side / grain.height), cvRound(side / grain.width)), field;
        chance.fill(coarse, cv::RNG::NORMAL, 0, 1);
        cv::resize(coarse, field, {side, side}, 0, 0, cv::INTER_CUBIC);
        return field;
    }

    /// Mottles whatever is not black, and gives BGR.
    cv::Mat finish(float graininess) {
        cv::Mat1f amplitude;
        cv::sqrt(cv::max(levels, 0) / 128, amplitude);
        cv::Mat grey, bgr;
        cv::Mat(levels + amplitude.mul(noise({1.5F, 1.5F}) * graininess + noise({24, 24}) * 2))
            .convertTo(grey, CV_8U);
        cv::cvtColor(grey, bgr, cv::COLOR_GRAY2BGR);
        return bgr;
    }
};

Outline arc(cv::Point2f centre, cv::Size2f radii, float from, float to) {
    Outline path;
    for (int i = 0; i <= 24; ++i) {
        const cv::Point2f unit = unit_vector(from + (to - from) * i / 24);
        path.push_back(centre + cv::Point2f(unit.x * radii.width, unit.y * radii.height));
    }
    return path;
}

void draw_abdominal_wall(Canvas& canvas) {
    const cv::Point2f middle(256, 262);
    canvas.lay(canvas.blob(middle, {238, 184}, 0, 0.006F), 115);
    canvas.lay(canvas.blob(middle, {234, 180}, 0, 0.003F), 52);
    canvas.lay(canvas.blob(middle, {216, 163}, 0, 0.006F), 112);
    canvas.lay(canvas.blob(middle, {200, 148}, 0, 0.008F), 58);
    for (const float sign : {-1.F, 1.F}) {
        canvas.lay(canvas.blob({256 + sign * 42, 395}, {38, 24}), 114);
        for (const float angle : {-0.5F, -0.05F, 0.4F, 0.85F}) {
            const cv::Point2f at = middle + cv::Point2f(sign * 207 * std::cos(angle), 155 * std::sin(angle));
            canvas.lay(canvas.blob(at, {5.5F, 13}, sign * angle * 1.15F), 235);
        }
    }
    canvas.lay(canvas.blob({256, 378}, {23, 19}), 232);
    canvas.lay(canvas.blob({256, 404}, {6, 16}), 232);
    canvas.lay(canvas.blob({256, 338}, {33, 28}), 238);
    canvas.lay(canvas.blob({256, 338}, {28, 23}), 182, 1.5F);
    canvas.lay(canvas.blob({256, 377}, {13, 11}), 95);
}

Phantom abdominal_ct(Finding finding, bool present, Chance& chance) {
    Canvas canvas{chance};
    draw_abdominal_wall(canvas);
    canvas.lay(canvas.rounded({{52, 270},
                               {76, 175},
                               {170, 116},
                               {300, 118},
                               {292, 172},
                               {222, 205},
                               {206, 268},
                               {140, 298},
                               {112, 372},
                               {70, 335}}),
               148);
    canvas.lay(arc({196, 196}, {34, 44}, 1.5F, 3), 188, 1.5F, 1, 5);
    canvas.lay(canvas.blob({418, 300}, {28, 58}, 0.35F, 0.04F), 156);
    canvas.lay(canvas.blob({358, 178}, {52, 36}, 0.5F, 0.04F), 135);
    canvas.lay(canvas.blob({358, 178}, {45, 29}, 0.5F, 0.04F), 92);
    canvas.lay(canvas.blob({350, 163}, {26, 11}, 0.35F), 5);
    for (const cv::Point2f loop : {cv::Point2f(352, 243), {383, 238}, {412, 222}}) {
        canvas.lay(canvas.blob(loop, {13, 11}, chance.angle(), 0.06F), 140);
        canvas.lay(canvas.blob(loop, {7, 6}, chance.angle(), 0.06F), 100, 1.5F);
    }
    for (const float sign : {-1.F, 1.F}) {
        canvas.lay(canvas.blob({256 + sign * 88, 332}, {31, 38}, sign * 0.5F), 196);
        canvas.lay(canvas.blob({256 + sign * 85, 329}, {18, 24}, sign * 0.5F, 0.08F), 160, 2);
        canvas.lay(canvas.blob({256 + sign * 72, 320}, {15, 8}, sign * 0.6F), 62, 1.5F);
    }
    canvas.lay(canvas.blob({222, 288}, {15, 11}), 165);
    canvas.lay(canvas.blob({274, 290}, {15, 15}, 0, 0), 218);
    Phantom phantom;
    if (present && finding == Finding::liver_lesion) {
        phantom = {{},
                   cv::Point2f(108, 200) + chance.point_in({24, 40}),
                   chance.uniform(20.F, 29.F),
                   chance.uniform(2.F, 2.4F)};
        canvas.lay(canvas.blob(phantom.centre, {phantom.radius, phantom.radius}, 0, 0.05F), 88, 1.8F);
    } else if (present && finding == Finding::aortic_aneurysm) {
        const float radius = chance.uniform(35.F, 42.F);
        phantom = {{}, {280, 307 - radius}, radius, chance.uniform(1.1F, 1.4F)};
        canvas.lay(canvas.blob(phantom.centre, {radius, radius}, 0, 0.01F), 170);
        canvas.lay(canvas.blob(phantom.centre, {radius - 2, radius - 2}, 0, 0.01F), 112);
        canvas.lay(canvas.blob(phantom.centre + cv::Point2f(-4, 6), {0.66F * radius, 0.62F * radius}), 222);
    } else if (present) {
        phantom = {{}, {354, 326}, chance.uniform(17.F, 21.F), chance.uniform(1.7F, 2.F)};
        canvas.lay(canvas.blob(phantom.centre, {phantom.radius, phantom.radius}, 0, 0.005F), 92);
    }
    phantom.pixels = canvas.finish(5);
    return phantom;
}

Phantom brain_mr(bool present, Chance& chance) {
    Canvas canvas{chance};
    const cv::Point2f middle(256, 256);
    for (const auto& [inset, level] : {std::pair(0.F, 190.F), {8, 22}, {14, 95}, {18, 26}, {25, 92}})
        canvas.lay(canvas.blob(middle, {186 - inset, 228 - inset}, 0, 0.002F), level, 1.3F);
    canvas.lay(canvas.blob(middle, {146, 188}), 128, 3);
    for (int i = 0; i < 38; ++i) {
        const float angle = turn * (i + chance.uniform(-0.3F, 0.3F)) / 38,
                    depth = chance.uniform(0.12F, 0.27F), phase = chance.angle();
        Outline sulcus;
        for (int j = 0; j <= 10; ++j) {
            const cv::Point2f unit =
                unit_vector(angle + 0.02F * std::sin(phase + 0.7F * j)) * (0.96F - depth * j / 10);
            sulcus.push_back(middle + cv::Point2f(161 * unit.x, 203 * unit.y));
        }
        canvas.lay(sulcus, 94, 2, 1, 11);
        canvas.lay(sulcus, 42, 1, 0.9F, 1);
    }
    for (const float sign : {-1.F, 1.F}) {
        canvas.lay({{256, 256 + sign * 200}, {256, 256 + sign * 85}}, 38, 1, 1, 2);
        canvas.lay(canvas.rounded({{256 + sign * 38, 178},
                                   {256 + sign * 4, 205},
                                   {256 + sign * 3, 285},
                                   {256 + sign * 50, 345},
                                   {256 + sign * 46, 305},
                                   {256 + sign * 20, 250}}),
                   30, 1.3F);
    }
    Phantom phantom{{}, cv::Point2f(328, 190) + chance.point_in({14, 110}), chance.uniform(26.F, 34.F), 0};
    phantom.approach = phantom.centre.y < 256 ? -1.4F : 1.4F;
    if (present) {
        const cv::Size2f radii(phantom.radius, phantom.radius);
        canvas.lay(canvas.blob(phantom.centre, radii * 1.5F, 0, 0.08F), 88, 6);
        canvas.lay(canvas.blob(phantom.centre, radii, 0, 0.04F), 222, 1.5F);
        canvas.lay(canvas.blob(phantom.centre, radii * 0.68F, 0, 0.09F), 72, 2);
    }
    phantom.pixels = canvas.finish(4);
    return phantom;
}

Phantom chest_radiograph(bool present, Chance& chance) {
    Canvas canvas{chance};
    canvas.levels = 14;
    canvas.lay(canvas.rounded({{190, -60},
                               {205, 30},
                               {-40, 50},
                               {-20, 170},
                               {42, 170},
                               {20, 620},
                               {492, 620},
                               {470, 170},
                               {532, 170},
                               {552, 50},
                               {307, 30},
                               {322, -60}}),
               150, 9);
    canvas.lay(canvas.blob({256, 500}, {205, 130}), 205, 16);
    for (const float sign : {-1.F, 1.F}) {
        const auto at = [&](float x, float y) { return cv::Point2f(256 + sign * x, y); };
        canvas.lay(canvas.rounded({at(30, 62), at(105, 66), at(170, 170), at(196, 400), at(190, 450),
                                   at(130, 385), at(26, 400), at(30, 220)}),
                   42, 5);
        for (int vessel = 0; vessel < 22; ++vessel) {
            const float angle = chance.uniform(-1.2F, 1.3F), length = chance.uniform(50.F, 135.F);
            canvas.lay({at(40, 225),
                        at(40 + 0.55F * length * std::cos(angle), 225 + 0.45F * length * std::sin(angle)),
                        at(40 + length * std::cos(angle), 225 + length * std::sin(angle))},
                       150, 2.2F, 0.15F, 2);
        }
        for (int rib = 0; rib < 9; ++rib) {
            const float reach = 95 + 105 * std::sqrt(rib / 8.F);
            Outline path = arc({0.3F * reach, 122 + 39.F * rib}, {0.7F * reach, 52}, -1.9F, 0.5F);
            for (cv::Point2f& point : path) point = at(point.x, point.y);
            canvas.lay(path, 215, 1.8F, 0.2F, 12);
        }
        canvas.lay({at(24, 104), at(80, 90), at(135, 68), at(190, 62)}, 220, 1.8F, 0.42F, 14);
    }
    canvas.lay(canvas.blob({284, 338}, {92, 70}, 0.55F), 196, 4, 0.95F);
    canvas.lay(canvas.blob({282, 168}, {24, 24}), 180, 3);
    canvas.lay({{256, 0}, {256, 512}}, 200, 7, 0.85F, 50);
    canvas.lay({{256, 10}, {254, 165}}, 110, 3, 0.6F, 15);
    Phantom phantom{{},
                    cv::Point2f(125, 170) + chance.point_in({30, 90}),
                    chance.uniform(15.F, 21.F),
                    chance.uniform(-1.5F, -1.F)};
    if (present)
        canvas.lay(canvas.blob(phantom.centre, {phantom.radius, phantom.radius}, 0, 0.04F), 190, 2, 0.85F);
    phantom.pixels = canvas.finish(2.5F);
    return phantom;
}

Phantom gallbladder_ultrasound(bool present, Chance& chance) {
    Canvas canvas{chance};
    const cv::Point2f probe(256, -70);
    canvas.levels = 92;
    for (const float depth : {118.F, 134.F, 156.F, 500.F})
        canvas.lay(arc(probe, {depth, depth}, 0.8F, 2.34F), 175, 2.5F, 0.9F, 5);
    canvas.lay(canvas.blob({256, 350}, {85, 80}), 128, 16);
    canvas.lay(canvas.blob({256, 228}, {104, 60}, -0.15F), 185, 2.5F);
    canvas.lay(canvas.blob({256, 228}, {97, 54}, -0.15F, 0.01F), 10, 2.5F);
    Phantom phantom{
        {}, {chance.uniform(228.F, 272.F), 260}, chance.uniform(17.F, 23.F), chance.uniform(0.8F, 1.2F)};
    if (present) {
        const cv::Point2f at = phantom.centre, half(phantom.radius, 0), far = at + (at - probe) * 0.8F;
        canvas.lay({at - half, at + half, far + half * 1.7F, far - half * 1.7F}, 16, 4);
        canvas.lay(canvas.blob(at, {phantom.radius, 0.8F * phantom.radius}), 235, 2);
    }
    Outline sector = arc(probe, {555, 555}, 1.02F, 2.12F);
    std::ranges::copy(arc(probe, {105, 105}, 2.12F, 1.02F), std::back_inserter(sector));
    Canvas window{chance};
    window.lay(sector, 1);
    canvas.levels = canvas.levels.mul(window.levels).mul(1 + 0.2 * canvas.noise({5, 2}));
    phantom.pixels = canvas.finish(2);
    return phantom;
}

Phantom stained_section(bool present, Chance& chance) {
    Canvas eosin{chance}, haematoxylin{chance};
    eosin.levels =
        cv::min(cv::max(0.5 + 0.2 * eosin.noise({26, 14}) + 0.07 * eosin.noise({4, 4}), 0.04), 0.8);
    const auto add_nucleus = [&](cv::Point2f at) {
        haematoxylin.lay(haematoxylin.blob(at, {chance.uniform(3.5F, 6.F), 3.5F}, chance.angle()),
                         chance.uniform(0.7F, 1.2F), 0.8F);
    };
    for (int i = 0; i < 420; ++i) add_nucleus(chance.point_in({side, side}));
    Phantom phantom{
        {}, cv::Point2f(190, 190) + chance.point_in({130, 130}), chance.uniform(62.F, 76.F), chance.angle()};
    if (present) {
        const cv::Size2f radii(phantom.radius, phantom.radius);
        eosin.lay(eosin.blob(phantom.centre, radii), 0.95F, 3, 0.85F);
        haematoxylin.lay(eosin.blob(phantom.centre, radii), 0.05F, 3);
        for (int i = 0; i < 230; ++i)
            add_nucleus(phantom.centre +
                        unit_vector(chance.angle()) * (phantom.radius * chance.uniform(0.72F, 1.F)));
    }
    // Beer and Lambert's law, with each stain's absorbance of blue, green and red.
    std::vector<cv::Mat> planes(3);
    const std::array<cv::Vec2d, 3> absorbances{{{0.33, 0.5}, {0.85, 1.25}, {0.1, 1.05}}};
    for (int c = 0; c < 3; ++c)
        cv::exp(-absorbances[c][0] * eosin.levels - absorbances[c][1] * haematoxylin.levels, planes[c]);
    cv::merge(planes, phantom.pixels);
    phantom.pixels.convertTo(phantom.pixels, CV_8U, 250);
    return phantom;
}

}  // namespace

Phantom draw_phantom(Finding finding, bool present, Chance& chance) {
    switch (finding) {
        case Finding::brain_tumour:
            return brain_mr(present, chance);
        case Finding::lung_nodule:
            return chest_radiograph(present, chance);
        case Finding::gallstone:
            return gallbladder_ultrasound(present, chance);
        case Finding::granuloma:
            return stained_section(present, chance);
        default:
            return abdominal_ct(finding, present, chance);
    }
}

}  // namespace fovea
