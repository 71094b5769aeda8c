#include <fmt/format.h>

#include "network/losses.h"
#include "network/training_run.h"
#include "pointers/drawn_pointers.h"
#include "pointers/lessons.h"
#include "pointers/patch.h"
#include "pointers/scenes.h"
#include "words/short_labels.h"

namespace fovea {
namespace {

constexpr int batch = 12, side = 128;

float head_size_of(const Mark& mark) {
    return mark.design ? mark.design->head_size() : 10;
}

/// Returns the cell's loss, as teach_label does.
float teach_pointer(const Scene& scene, cv::Point2f centre, const float* cell, float* slope, float progress) {
    using namespace detector;
    const auto distance = [&](const Mark& mark) { return length_of(mark.tip - centre); };
    const auto mark = std::ranges::min_element(scene.marks, {}, distance);
    const float reach = mark == scene.marks.end() ? 0 : std::max(6.F, 0.3F * head_size_of(*mark));
    if (reach == 0 || distance(*mark) > reach + (mark->doubtful ? 14 : 5)) {
        // Some backgrounds hold pointers that their captions do not mention.
        const bool may_be_real = !scene.complete && progress > 0.2F && cell[tip] > 1.5F;
        return may_be_real ? 0 : focal_loss(cell[tip], slope[tip], false);
    }
    if (mark->doubtful) return 0;
    const bool near = distance(*mark) <= reach;
    float loss = near ? focal_loss(cell[tip], slope[tip], true, 1.5F) : 0;
    const float weight = near ? 0.2F : 0.04F;
    loss += regression_loss(cell[tip_x], slope[tip_x], (mark->tip.x - centre.x) / stride, weight / 2);
    loss += regression_loss(cell[tip_y], slope[tip_y], (mark->tip.y - centre.y) / stride, weight / 2);
    loss += class_loss(cell + kinds, slope + kinds, pointer_kind_names.size(), int(mark->kind), weight);
    if (mark->design)
        loss += regression_loss(cell[head_size], slope[head_size], std::log(head_size_of(*mark) / unit_size),
                                weight);
    if (mark->kind == PointerKind::asterisk) return loss;
    loss += regression_loss(cell[direction_x], slope[direction_x], mark->direction.x, weight);
    loss += regression_loss(cell[direction_y], slope[direction_y], mark->direction.y, weight);
    return loss;
}

float teach_label(const Scene& scene, cv::Point2f centre, const float* cell, float* slope) {
    using namespace detector;
    for (const auto& [text, box] : scene.labels) {
        const cv::Point2f offset = (box.tl() + box.br()) / 2 - centre;
        if (length_of(offset) > 12 || text.size() > longest_label) continue;
        if (length_of(offset) > 6.5F) return 0;
        float loss = focal_loss(cell[label], slope[label], true, 0.5F);
        loss += regression_loss(cell[label_x], slope[label_x], offset.x / stride, 0.05F);
        loss += regression_loss(cell[label_y], slope[label_y], offset.y / stride, 0.05F);
        loss +=
            regression_loss(cell[label_width], slope[label_width], std::log(box.width / unit_size), 0.07F);
        loss +=
            regression_loss(cell[label_height], slope[label_height], std::log(box.height / unit_size), 0.07F);
        return loss;
    }
    // The real figures' own labels are unmarked, so a sure cell is corrected only gently.
    const float loss = focal_loss(cell[label], slope[label], false, 0.5F);
    slope[label] = std::min(0.15F, slope[label]);
    return loss;
}

Scene next_scene(const Corpus& corpus, const std::vector<const Scene*>& real, Chance& chance) {
    if (chance.happens(0.75F)) return drawn_scene(corpus.backgrounds, side, chance);
    const Scene& source = *chance.among(real);
    cv::Point2f middle = chance.point_in(source.pixels.size());
    const float zoom = random_zoom(source, chance) / (chance.happens(0.08F) ? 3 : 1);
    if (!source.marks.empty() && chance.happens(0.75F))
        middle =
            chance.among(source.marks).tip + unit_vector(chance.angle()) * (chance.uniform(0.F, 45.F) / zoom);
    Scene view = random_view(source, middle, zoom, side, chance);
    if (chance.happens(0.3F)) degrade(view.pixels, chance);
    return view;
}

std::string held_out_news(const Network& network, const Corpus& corpus) {
    std::string news;
    for (const float least_logit : {-2.F, 0.F}) {
        int wanted = 0, found = 0, candidates = 0;
        for (const Scene& scene : corpus.held_out) {
            const std::vector<DetectedCandidate> pointers =
                detect(network, scene.pixels, least_logit).pointers;
            candidates += std::ssize(pointers);
            for (const Mark& mark : scene.marks) {
                wanted += !mark.doubtful;
                found +=
                    !mark.doubtful && std::ranges::any_of(pointers, [&](const DetectedCandidate& candidate) {
                        return matches(mark, candidate.tip, candidate.direction, scene.pixels.size());
                    });
            }
        }
        news += fmt::format(" {} of {} held-out pointers among {} candidates;", found, wanted, candidates);
    }
    return news;
}

}  // namespace

Network train_detector(Learner& learner, const Corpus& corpus, const Schedule& schedule) {
    // 1,360 multiply-adds for each pixel, and a receptive field of 72 pixels.
    Network network{2,
                    {{16, {4, 4}, 2},
                     {32, {3, 3}, 2},
                     {32, {1, 1}, 1, 0},
                     {64, {3, 3}, 2},
                     {32, {1, 1}, 1, 0},
                     {64},
                     {32, {1, 1}, 1, 0},
                     {48, {3, 3}, 1, 2, 2},
                     {16, {1, 1}, 1, 0}}};
    Chance chance(schedule.start ? 11 : 1);
    initialise(network, chance);
    network.layers.back().bias(detector::tip) = network.layers.back().bias(detector::label) = -3;
    if (schedule.start) network = *schedule.start;
    TrainingRun run(learner, network, batch, {side, side});
    std::vector<Scene> scenes(batch);
    const std::vector<const Scene*> real = corpus.marked_scenes();
    for (int step = 0; step < schedule.steps; ++step) {
        const float progress = float(step) / schedule.steps;
        for (int item = 0; item < batch; ++item) {
            scenes[item] = next_scene(corpus, real, chance);
            fill_input(scenes[item].pixels, run.input(item));
        }
        run.forward();
        float loss = 0;
        for (int item = 0; item < batch; ++item) {
            cv::Mat output = run.output(item), slopes = run.slope(item);
            for (int y = 0; y < output.rows; ++y) {
                for (int x = 0; x < output.cols; ++x) {
                    const cv::Point2f centre = detector::cell_centre(x, y);
                    loss += teach_pointer(scenes[item], centre, output.ptr<float>(y, x),
                                          slopes.ptr<float>(y, x), progress);
                    loss +=
                        teach_label(scenes[item], centre, output.ptr<float>(y, x), slopes.ptr<float>(y, x));
                }
            }
        }
        run.step(progress, loss);
        if (schedule.reports_at(step))
            schedule.report(fmt::format("step {}: loss {:.3f};{}", step + 1, run.recent_loss(),
                                        held_out_news(learner.network(), corpus)));
    }
    return learner.network();
}

}  // namespace fovea
