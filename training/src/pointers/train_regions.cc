#include <fmt/format.h>

#include <opencv2/imgproc.hpp>
#include <span>

#include "fovea/error.h"
#include "network/losses.h"
#include "network/training_run.h"
#include "pointers/drawn_lesions.h"
#include "pointers/lessons.h"

namespace fovea {
namespace {

constexpr int batch = 16, folds = 4;

struct RealScene : TargetScene {
    Hierarchy hierarchy;
    std::vector<Pointer> pointers;
    int fold = 0;
};

/// The labelled figures as the selector will meet them: with the pointers that were found, erased.
std::vector<RealScene> real_scenes(const Corpus& corpus, const OverlayModels& models) {
    std::vector<RealScene> scenes;
    for (const auto* labelled : {&corpus.labelled, &corpus.held_out}) {
        for (const Scene& source : *labelled) {
            cv::Mat clean = source.pixels.clone();
            if (clean.channels() == 1) cv::cvtColor(clean, clean, cv::COLOR_GRAY2BGR);
            const Overlays overlays = find_pointers(models, clean, source.figure);
            erase_ink(clean, overlays.ink);
            RealScene scene{{make_pyramid(clean), aims_of(overlays)},
                            segment_image(clean, {{}, clean.size()}),
                            overlays.pointers,
                            int(scenes.size() % folds)};
            for (const Aim& aim : scene.aims) {
                std::optional<Box>& target = scene.targets.emplace_back();
                float nearest = std::numeric_limits<float>::max();
                for (const Mark& mark : source.marks) {
                    if (!matches(mark, aim.tip, aim.heading, clean.size()) ||
                        length_of(mark.tip - aim.tip) > nearest)
                        continue;
                    nearest = length_of(mark.tip - aim.tip);
                    target = mark.target;
                }
            }
            scenes.push_back(std::move(scene));
        }
    }
    return scenes;
}

struct Lesson {
    std::array<Patch, proposer::scales> patches;
    Box target;
};

/// Fills one pointer's patches, from a slightly different pose and size each time.
Lesson show(TrainingRun& run, int slot, const TargetScene& scene, int index, Chance& chance) {
    Lesson lesson{.target = scene.targets[index].value_or(Box())};
    const cv::Point2f turn =
        unit_vector(scene.aims[index].heading == cv::Point2f() ? chance.angle() : chance.normal(0.2F)) *
        chance.scale(0.75F, 1.33F);
    const cv::Point2f shift =
        cv::Point2f(chance.normal(0.003F), chance.normal(0.003F)) * scene.pyramid[0].cols;
    const float mirror = chance.happens(0.5F) ? 1 : -1, polarity = chance.happens(0.2F) ? -1 : 1;
    const cv::Vec2f gains(polarity * chance.scale(0.7F, 1.4F), polarity * chance.scale(0.8F, 1.25F));
    for (int scale = 0; scale < proposer::scales; ++scale) {
        Patch& patch = lesson.patches[scale] =
            proposer::patch_of(scene.aims[index], scale, scene.pyramid[0].size());
        patch.origin += shift;
        patch.across = patch.across * turn.x + patch.down * turn.y;
        patch.down = perpendicular(patch.across) * mirror;
        cv::Mat input = run.input(slot * proposer::scales + scale);
        proposer::fill_input(scene.pyramid, scene.aims, patch, input);
        for (int y = 0; y < input.rows; ++y) {
            for (int x = 0; x < input.cols; ++x) {
                for (int c = 0; c < 2; ++c) input.ptr<float>(y, x)[c] *= gains[c];
            }
        }
    }
    return lesson;
}

float teach(TrainingRun& run, int slot, const Lesson& lesson) {
    using namespace proposer;
    std::array<float, scales> logits{}, closeness{};
    const auto unit = [&](int scale) { return lesson.patches[scale].pitch() * target_pixels; };
    for (int scale = 0; scale < scales; ++scale) {
        logits[scale] = run.output(slot * scales + scale).ptr<float>()[fits];
        closeness[scale] =
            -std::pow(std::log(std::sqrt(lesson.target.area() + 1) / unit(scale)) / 0.28F, 2.F) / 2;
    }
    const std::vector<float> believed = softmax(logits.data(), scales),
                             truth = softmax(closeness.data(), scales);
    float loss = 0;
    for (int scale = 0; scale < scales; ++scale) {
        const auto* output = run.output(slot * scales + scale).ptr<float>();
        auto* slope = run.slope(slot * scales + scale).ptr<float>();
        slope[fits] = believed[scale] - truth[scale];
        loss -= truth[scale] * std::log(believed[scale] + 1e-9F);
        const Patch& patch = lesson.patches[scale];
        const float weight = std::sqrt(truth[scale]);
        const cv::Point2f centre =
                              (patch.to_patch(to_cv(lesson.target.centre())) - patch.anchor) / target_pixels,
                          axis = doubled_angle(patch);
        const float width = std::log((lesson.target.width() + 1) / unit(scale)),
                    height = std::log((lesson.target.height() + 1) / unit(scale));
        float wider_slope = 0;
        loss += regression_loss(output[centre_x], slope[centre_x], centre.x, weight) +
                regression_loss(output[centre_y], slope[centre_y], centre.y, weight) +
                regression_loss(output[size], slope[size], (width + height) / 2, weight / 2) +
                regression_loss(axis.dot({output[stretch], output[skew]}), wider_slope, (width - height) / 2,
                                weight);
        slope[stretch] = wider_slope * axis.x;
        slope[skew] = wider_slope * axis.y;
    }
    return loss;
}

/// Trains on drawn lesions and, for half of each batch, on `real` targets if there are any.
Network train_proposer(Learner& learner, const Network& network, const Corpus& corpus,
                       const std::vector<std::pair<const RealScene*, int>>& real, const Schedule& schedule,
                       Chance& chance) {
    TrainingRun run(learner, network, batch * proposer::scales, proposer::patch_size);
    if (!real.empty()) run.peak_rate /= 3;
    for (int step = 0; step < schedule.steps; ++step) {
        std::vector<Lesson> lessons;
        while (!real.empty() && lessons.size() < batch / 2) {
            const auto& [scene, index] = chance.among(real);
            lessons.push_back(show(run, int(lessons.size()), *scene, index, chance));
        }
        while (lessons.size() < batch) {
            const TargetScene scene = drawn_lesions(corpus.backgrounds, chance);
            for (int i = 0; i < std::ssize(scene.aims) && lessons.size() < batch; ++i) {
                if (scene.targets[i]) lessons.push_back(show(run, int(lessons.size()), scene, i, chance));
            }
        }
        run.forward();
        float loss = 0;
        for (int slot = 0; slot < batch; ++slot) loss += teach(run, slot, lessons[slot]);
        run.step(float(step) / schedule.steps, loss);
        if (schedule.report && schedule.reports_at(step))
            schedule.report(fmt::format("step {}: loss {:.3f}", step + 1, run.recent_loss()));
    }
    return learner.network();
}

struct Question {
    std::vector<RegionOption> options;
    Box target;
    int fold;
};

Logistic fit_ranking(const std::vector<Question>& questions, int without_fold) {
    std::vector<std::vector<float>> features;
    std::vector<float> worths;
    for (const Question& question : questions) {
        for (const RegionOption& option : question.options) {
            // Only the order of the plausible options matters.
            if (question.fold == without_fold || !option.is_plausible()) continue;
            features.push_back(option.features);
            worths.push_back(region_worth(overlap(option.box, question.target)));
        }
    }
    if (features.empty()) throw Error("too few targets were found to train the region ranking on");
    return Logistic::fit(features, worths, {std::vector<float>(features[0].size())}, 3);
}

}  // namespace

/// There are few real targets, so the ranking learns from proposers that were tuned without the fold in
/// question, and the shipped proposer is then tuned on them all.
RegionModels train_regions(Learner& learner, const Corpus& corpus, const OverlayModels& models,
                           const Schedule& schedule, int tuning_steps) {
    Network drawn{
        proposer::channels,
        {{32, {4, 4}, 2}, {48, {3, 3}, 2}, {48}, {48, {3, 3}, 2}, {64, {4, 4}, 1, 0}, {16, {1, 1}, 1, 0}}};
    Chance chance(5);
    initialise(drawn, chance);

    drawn = train_proposer(learner, drawn, corpus, {}, schedule, chance);
    const std::vector<RealScene> scenes = real_scenes(corpus, models);
    std::vector<Question> questions;
    Network tuned;
    for (int fold = 0; fold <= folds; ++fold) {
        std::vector<std::pair<const RealScene*, int>> seen, unseen;
        for (const RealScene& scene : scenes) {
            for (int i = 0; i < std::ssize(scene.targets); ++i) {
                if (scene.targets[i]) (scene.fold == fold ? unseen : seen).emplace_back(&scene, i);
            }
        }
        tuned = train_proposer(learner, drawn, corpus, seen, {tuning_steps}, chance);
        for (const auto& [scene, i] : unseen) {
            questions.push_back({region_options(propose_regions(tuned, scene->pyramid, scene->aims, i),
                                                scene->hierarchy, scene->aims, i, scene->pointers[i].phrase),
                                 scene->targets[i].value_or(Box()), fold});
        }
    }
    cv::Vec2i general, specific;  // By the proposer alone, and with the ranking.
    for (int fold = 0; fold < folds; ++fold) {
        const Logistic ranking = fit_ranking(questions, fold);
        for (const Question& question : questions) {
            if (question.fold != fold) continue;
            const Box alone = std::ranges::max(std::span(question.options).first(2 * proposer::scales - 1),
                                               {}, &RegionOption::agreement_with_proposer)
                                  .box;
            for (const auto& [i, box] :
                 {std::pair(0, alone), {1, best_option(ranking, question.options).box}}) {
                general[i] += overlap(box, question.target) >= 0.1F;
                specific[i] += overlap(box, question.target) >= 0.4F;
            }
        }
    }
    schedule.report(fmt::format(
        "of {} cross-validated targets, {} general and {} specific; {} and {} by the proposer alone",
        questions.size(), general[1], specific[1], general[0], specific[0]));
    return {tuned, fit_ranking(questions, folds)};
}

}  // namespace fovea
