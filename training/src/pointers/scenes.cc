#include "pointers/scenes.h"

#include <opencv2/imgproc.hpp>

#include "pointers/detector.h"
#include "pointers/drawn_pointers.h"
#include "pointers/patch.h"
#include "words/short_labels.h"

namespace fovea {
namespace {

constexpr std::string_view glyphs = "ABCDEFGHIJKLMNOPQRSTUVWXYZabdefghmnrt123456789";

float distance_to_axis(const PointerShape& shape, cv::Point2f point) {
    const cv::Point2f axis = shape.tail - shape.tip;
    const float along = std::clamp((point - shape.tip).dot(axis) / std::max(1.F, axis.dot(axis)), 0.F, 1.F);
    return length_of(shape.tip + axis * along - point);
}

/// Whether `shape` would hide the head of `other`.
bool covers(const PointerShape& shape, const PointerShape& other) {
    const cv::Point2f head = other.tip - other.direction * (other.design.head_length / 2);
    return distance_to_axis(shape, head) < 0.6F * (shape.design.head_size() + other.design.head_size());
}

std::string random_word(int length, Chance& chance) {
    // The last choice is of the characters most easily taken for pointers.
    const std::string_view from = chance.among(
        std::array<std::string_view, 4>{glyphs.substr(0, 26), glyphs.substr(0, 26), glyphs, "AAVV41YX"});
    std::string word;
    for (int i = 0; i < length; ++i) word += chance.among(from);
    return word;
}

void add_pointers(Scene& scene, std::vector<PointerShape>& shapes, Chance& chance) {
    const cv::Rect2f inside(3, 3, scene.pixels.cols - 6, scene.pixels.rows - 6);
    const int attempts = chance.uniform(2, 9);
    for (int i = 0; i < attempts; ++i) {
        const float size = chance.happens(0.6F) ? chance.scale(6.5F, 18) : chance.scale(4.5F, 36);
        const float angle = chance.happens(0.25F) ? chance.uniform(0, 8) * float(CV_PI / 4) : chance.angle();
        const PointerDesign design = random_design(chance, size);
        const PointerShape shape = place_pointer(design, chance.point_in(scene.pixels.size()), angle);
        const cv::Point2f neck =
            shape.tip - shape.direction * std::min(design.length, design.head_length + size);
        if (!inside.contains(shape.tip) || !inside.contains(neck) ||
            std::ranges::any_of(
                shapes, [&](const auto& other) { return covers(shape, other) || covers(other, shape); }))
            continue;
        shapes.push_back(shape);
        scene.marks.push_back({design.kind, shape.tip, shape.direction, design.length, design,
                               paint_pointer(scene.pixels, shape, chance)});
    }
}

void add_text(Scene& scene, const std::vector<PointerShape>& shapes, Chance& chance) {
    const int length = chance.among(std::array{1, 1, 1, 2, 2, 3, 6, 8});
    const float height = chance.scale(7, length > longest_label ? 16 : 26);
    const cv::Point2f middle = chance.point_in(scene.pixels.size());
    const cv::Point2f half(0.55F * height * length + 6, height / 2 + 6);
    const cv::Rect2f room(middle - half, middle + half);
    for (const PointerShape& shape : shapes) {
        if (room.contains(shape.tip) || room.contains(shape.tip - shape.direction * shape.design.head_length))
            return;
    }
    if (std::ranges::any_of(scene.labels, [&](const Label& label) {
            return label.text.size() <= longest_label && !(label.box & room).empty();
        }))
        return;
    const std::string word = random_word(length, chance);
    scene.labels.push_back({word, paint_text(scene.pixels, word, middle, height, chance)});
}

}  // namespace

void change_tones(cv::Mat& pixels, Chance& chance) {
    const float gamma = chance.scale(0.75F, 1.33F),
                gain = chance.happens(0.3F) ? chance.uniform(0.65F, 1.2F) : 1;
    const bool negative = chance.happens(0.15F);
    cv::Mat1b table(1, 256);
    for (int level = 0; level < 256; ++level) {
        const float value = 255 * gain * std::pow(level / 255.F, gamma);
        table(level) = cv::saturate_cast<uchar>(negative ? 255 - value : value);
    }
    cv::LUT(pixels, table, pixels);
}

Scene random_view(const Scene& source, cv::Point2f middle, float zoom, int side, Chance& chance) {
    const float angle = chance.happens(0.4F) ? chance.angle() : chance.uniform(0, 4) * float(CV_PI / 2);
    const cv::Point2f right = unit_vector(angle) * zoom,
                      down = perpendicular(right) * (chance.happens(0.5F) ? 1 : -1);
    const auto turn = [&](cv::Point2f vector) { return cv::Point2f(vector.dot(right), vector.dot(down)); };
    const auto place = [&](cv::Point2f point) { return turn(point - middle) + cv::Point2f(side, side) / 2; };
    const cv::Point2f origin = place({0.5F, 0.5F}) - cv::Point2f(0.5F, 0.5F);
    Scene view{.complete = source.complete};
    cv::warpAffine(source.pixels, view.pixels,
                   cv::Matx23f(right.x, right.y, origin.x, down.x, down.y, origin.y), {side, side},
                   cv::INTER_LINEAR, cv::BORDER_CONSTANT, cv::Scalar::all(chance.happens(0.7F) ? 0 : 255));
    change_tones(view.pixels, chance);
    if (view.pixels.channels() == 1) cv::cvtColor(view.pixels, view.pixels, cv::COLOR_GRAY2BGR);
    if (chance.happens(0.06F)) {
        const cv::Scalar tint(chance.uniform(0.7, 1.1), chance.uniform(0.85, 1.1), chance.uniform(0.7, 1.1));
        cv::multiply(view.pixels, tint, view.pixels);
    }
    const cv::Rect2f inside(0, 0, side, side);
    for (Mark mark : source.marks) {
        mark.tip = place(mark.tip);
        mark.direction = turn(mark.direction) / zoom;
        mark.length *= zoom;
        constexpr float least_length = 8;
        mark.doubtful |= (mark.kind == PointerKind::asterisk ? zoom < 0.5F : mark.length < least_length) ||
                         !inside.contains(mark.tip) ||
                         !inside.contains(mark.tip - mark.direction * std::min(mark.length, 16.F));
        mark.target.reset();
        view.marks.push_back(mark);
    }
    return view;
}

float random_zoom(const Scene& source, Chance& chance) {
    return chance.scale(0.75F, 1.35F) * detector::side /
           std::max({source.pixels.cols, source.pixels.rows, 340});
}

Scene drawn_scene(const std::vector<Scene>& backgrounds, int side, Chance& chance, float more_text) {
    Scene scene;
    // Flat pieces teach little, so most are passed over.
    for (cv::Scalar mean, deviation; deviation[1] < 14 && (scene.pixels.empty() || chance.happens(0.8F));) {
        const Scene& source = chance.among(backgrounds);
        cv::Point2f middle = chance.point_in(source.pixels.size()) * 0.8F +
                             cv::Point2f(source.pixels.cols, source.pixels.rows) * 0.1F;
        if (!source.lures.empty() && chance.happens(0.5F))
            middle =
                chance.among(source.lures) + unit_vector(chance.angle()) * chance.uniform(0.F, side / 3.F);
        scene = random_view(source, middle, random_zoom(source, chance) / (chance.happens(0.16F) ? 3 : 1),
                            side, chance);
        cv::meanStdDev(scene.pixels, mean, deviation);
    }
    while (chance.happens(0.35F)) paint_distractor(scene.pixels, chance);
    std::vector<PointerShape> shapes;
    add_pointers(scene, shapes, chance);
    while (chance.happens(more_text)) add_text(scene, shapes, chance);
    degrade(scene.pixels, chance);
    return scene;
}

}  // namespace fovea
