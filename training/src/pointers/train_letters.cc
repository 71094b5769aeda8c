#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "network/trainer.h"
#include "pointers/lessons.h"
#include "pointers/letters.h"
#include "pointers/scenes.h"

namespace fovea {
namespace {

constexpr int batch = 64;

/// Each glyph of a text, and the x of its centre in the patch.
using Lesson = std::vector<std::pair<int, float>>;

Lesson lesson_of(const Label& label, const Patch& patch) {
    const auto width = [&](size_t count) {
        return float(
            cv::getTextSize(label.text.substr(0, count), cv::FONT_HERSHEY_DUPLEX, 1, 0, nullptr).width);
    };
    Lesson lesson;
    for (size_t i = 0; i < label.text.size(); ++i) {
        // The box is tight, and so lacks the margins of the first and last glyphs.
        const float share = ((width(i) + width(i + 1)) / 2 - 2.5F) / (width(label.text.size()) - 5);
        const cv::Point2f centre =
            label.box.tl() + cv::Point2f(share * label.box.width, label.box.height / 2);
        lesson.emplace_back(glyphs.find(label.text[i]), patch.to_patch(centre).x);
    }
    return lesson;
}

/// Drawn text, and what else the detector takes for a label. The backgrounds' own text does little harm,
/// since it is seldom upright after they are turned.
std::vector<Lesson> fill_batch(ForwardPass& pass, const Corpus& corpus, const Network& detector,
                               Chance& chance) {
    std::vector<Lesson> lessons;
    while (lessons.size() < batch) {
        const Scene scene = drawn_scene(corpus.backgrounds, 160, chance, 0.92F);
        const auto add = [&](const Label& label) {
            const cv::Rect2f room(label.box.x - 2 * label.box.height, label.box.y,
                                  label.box.width + 4 * label.box.height, label.box.height);
            const auto intrudes = [&](const Label& other) {
                return &other != &label && !(other.box & room).empty();
            };
            if (lessons.size() == batch || std::ranges::any_of(scene.labels, intrudes)) return;
            Patch patch = label_reader::patch_of(label.box);
            patch.origin += cv::Point2f(chance.normal(0.2F), chance.normal(0.1F)) * label.box.height;
            const float zoom = chance.scale(0.78F, 1.28F);
            patch.across *= zoom * chance.scale(0.9F, 1.1F);
            patch.down *= zoom;
            fill_input(patch.cut(scene.pixels), pass.input(int(lessons.size())));
            lessons.push_back(lesson_of(label, patch));
        };
        for (const Label& label : scene.labels) {
            if ((label.box & cv::Rect2f({}, scene.pixels.size())).area() > 0.95F * label.box.area())
                add(label);
        }
        const std::vector<LabelCandidate> candidates = detect_at_scale(detector, scene.pixels, -2).labels;
        const size_t before = lessons.size();
        for (size_t i = 0; i < candidates.size() && lessons.size() < before + 2; ++i)
            add({"", candidates[i].box});
    }
    return lessons;
}

}  // namespace

Network train_letters(const Corpus& corpus, const Network& detector, const Schedule& schedule) {
    Network network{2, {{32, {4, 4}, 2}, {48, {3, 3}, 2}, {48}, {96, {3, 6}, 1, 0}, {48, {1, 1}, 1, 0}}};
    Chance chance(4);
    initialise(network, chance);
    Trainer trainer(network, batch, label_reader::patch_size);
    float loss = 0;
    for (int step = 0; step < schedule.steps; ++step) {
        const std::vector<Lesson> lessons = fill_batch(trainer.pass, corpus, detector, chance);
        trainer.pass.run();
        loss *= 0.98F;
        for (int item = 0; item < batch; ++item) {
            for (int column = 0; column < trainer.pass.output(item).cols; ++column) {
                int truth = label_reader::blank;
                float nearest = 3.5F;
                for (const auto& [glyph, x] : lessons[item]) {
                    const float distance = std::abs(x - label_reader::column_centre(column));
                    if (distance < nearest) std::tie(truth, nearest) = std::pair(glyph, distance);
                }
                if (truth != label_reader::blank && nearest > 2.3F) continue;
                loss += class_loss(trainer.pass.output(item).ptr<float>(0, column),
                                   trainer.slope(item).ptr<float>(0, column), label_reader::blank + 1, truth);
            }
        }
        trainer.step(float(step) / schedule.steps);
        if (schedule.reports_at(step))
            schedule.report(network, fmt::format("step {}: loss {:.3f}", step + 1, 0.02F * loss / batch));
    }
    return network;
}

}  // namespace fovea
