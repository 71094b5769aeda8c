#include <fmt/format.h>

#include "fovea/error.h"
#include "network/losses.h"
#include "network/training_run.h"
#include "pointers/ink.h"
#include "pointers/lessons.h"
#include "pointers/scenes.h"

namespace fovea {
namespace {

constexpr int batch = 64;

/// A candidate in a real figure.
struct Case {
    const Scene* scene;
    DetectedCandidate candidate;
    const Mark* mark;  ///< Null if it is no pointer.
    float last_logit = 0;
};

struct Lesson {
    Patch patch;
    std::optional<Mark> mark;
    Case* source = nullptr;
};

struct Verdict {
    const Mark* mark = nullptr;
    bool doubtful = false;
};

Verdict judge(const Scene& scene, const DetectedCandidate& candidate) {
    Verdict verdict;
    for (const Mark& mark : scene.marks) {
        const float reach = std::max(mark.design ? 5.F : 8.F,
                                     0.6F * (mark.design ? mark.design->head_size() : candidate.head_size));
        const float distance = length_of(mark.tip - candidate.tip) / reach;
        const float agreement =
            mark.kind == PointerKind::asterisk ? 1 : mark.direction.dot(candidate.direction);
        if (!mark.doubtful && distance < 1 && agreement > 0.75F) return {&mark};
        verdict.doubtful |= mark.doubtful ? distance < 4 : distance < 1.7F && agreement > 0.5F;
    }
    return verdict;
}

std::vector<Case> collect_cases(const std::vector<Scene>& scenes, const Network& detector, size_t most) {
    std::vector<Case> cases;
    for (const Scene& scene : scenes) {
        std::vector<DetectedCandidate> candidates = detect(detector, scene.pixels, -2.5F).pointers;
        candidates.resize(std::min(candidates.size(), most));
        for (const DetectedCandidate& candidate : candidates) {
            const Verdict verdict = judge(scene, candidate);
            if (!verdict.doubtful) cases.push_back({&scene, candidate, verdict.mark, candidate.logit});
        }
    }
    return cases;
}

Patch shaken_patch(DetectedCandidate candidate, Chance& chance) {
    candidate.tip += cv::Point2f(chance.normal(0.08F), chance.normal(0.08F)) * candidate.head_size;
    candidate.direction = unit_vector(angle_of(candidate.direction) +
                                      (candidate.asterisk ? chance.angle() : chance.normal(0.1F)));
    candidate.head_size *= chance.scale(0.83F, 1.2F);
    Patch patch = verifier::patch_of(candidate);
    if (chance.happens(0.5F)) patch.down = -patch.down;
    return patch;
}

/// Returns the loss.
float teach(const Lesson& lesson, const float* output, float* slope) {
    using namespace verifier;
    float loss = binary_loss(output[is_pointer], slope[is_pointer], lesson.mark.has_value());
    if (!lesson.mark) return loss;
    const Mark& mark = *lesson.mark;
    const Patch& patch = lesson.patch;
    const float head = patch.pitch() * head_pixels, trust = mark.design ? 0.15F : 0.03F;
    const auto fit = [&](int which, float truth, float weight) {
        loss += regression_loss(output[which], slope[which], truth, weight);
    };
    const cv::Point2f offset = (patch.to_patch(mark.tip) - patch.anchor) / head_pixels;
    fit(tip_x, offset.x, trust);
    fit(tip_y, offset.y, trust);
    loss += class_loss(output + kinds, slope + kinds, pointer_kind_names.size(), int(mark.kind), 0.4F);
    if (mark.kind != PointerKind::asterisk) {
        fit(turn, std::atan2(mark.direction.dot(patch.down), mark.direction.dot(patch.across)), 2 * trust);
        fit(length, std::log(std::min(mark.length / head, longest_seen * 1.1F)), trust / 2);
    }
    if (!mark.design) return loss;
    fit(head_length, std::log(mark.design->head_length / head), 0.06F);
    fit(head_width, std::log(mark.design->head_width / head), 0.06F);
    if (mark.kind != PointerKind::arrowhead)
        fit(shaft_width, std::log(mark.design->shaft_width / head), 0.04F);
    if (mark.kind == PointerKind::curved_arrow)
        fit(bend, patch.across.cross(patch.down) > 0 ? mark.design->bend : -mark.design->bend, 0.1F);
    loss += binary_loss(output[hollow], slope[hollow], mark.paint.hollow, 0.1F);
    loss += binary_loss(output[dashed], slope[dashed], mark.paint.dashed, 0.1F);
    for (int c = 0; c < 3; ++c) fit(blue + c, mark.paint.colour[c] / 128 - 1, 0.04F);
    return loss;
}

/// Fills batches: half from drawn scenes, the rest from real pointers and from the detector's real mistakes.
class Curriculum {
  public:
    Curriculum(const Corpus& corpus, const Network& detector, Chance& chance)
        : corpus_(corpus), detector_(detector), chance_(chance) {
        for (const auto* scenes : {&corpus.backgrounds, &corpus.captioned}) {
            for (const Case& found : collect_cases(*scenes, detector, 20)) {
                if (found.scene->complete || scenes == &corpus.backgrounds)
                    (found.mark ? pointers_ : unlabelled_).push_back(found);
            }
        }
        for (const Case& found : collect_cases(corpus.labelled, detector, 40))
            (found.mark ? pointers_ : mistakes_).push_back(found);

        if (pointers_.empty() || mistakes_.empty() || unlabelled_.empty())
            throw Error("the detector finds too little to train a verifier on");
    }

    std::vector<Lesson> fill(TrainingRun& run) {
        lessons_.clear();
        while (lessons_.size() < batch / 2) add_drawn(run);
        for (int i = 0; i < 7; ++i) add_real(run, pointers_[chance_(pointers_.size())]);
        for (int i = 0; i < 3; ++i) add_real(run, hard_case(mistakes_));
        while (lessons_.size() < batch) add_real(run, hard_case(unlabelled_));
        return lessons_;
    }

  private:
    void add_drawn(TrainingRun& run) {
        const Scene scene = drawn_scene(corpus_.backgrounds, 128, chance_);
        int mistakes = 0;
        for (const DetectedCandidate& candidate : detect_at_scale(detector_, scene.pixels, -1.5F).pointers) {
            const Verdict verdict = judge(scene, candidate);
            if (verdict.doubtful || (!verdict.mark && ++mistakes > 2) || lessons_.size() >= batch * 5 / 8)
                continue;
            const Patch patch = shaken_patch(candidate, chance_);
            fill_input(patch.cut(scene.pixels), run.input(int(lessons_.size())));
            lessons_.push_back({patch, verdict.mark ? std::optional(*verdict.mark) : std::nullopt});
        }
    }

    void add_real(TrainingRun& run, Case& source) {
        const Patch patch = shaken_patch(source.candidate, chance_);
        cv::Mat pixels = patch.cut(source.scene->pixels);
        change_tones(pixels, chance_);
        fill_input(pixels, run.input(int(lessons_.size())));
        lessons_.push_back({patch, source.mark ? std::optional(*source.mark) : std::nullopt, &source});
    }

    /// The one of a few that the verifier last thought most like a pointer. Where pointers are unlabelled,
    /// what both networks are sure of is most likely one that the caption does not mention.
    Case& hard_case(std::vector<Case>& cases) {
        Case* hardest = &cases[chance_(cases.size())];
        const auto hardness = [](const Case* c) {
            return !c->scene->complete && c->candidate.logit + c->last_logit > 2.5F ? -100 : c->last_logit;
        };
        for (int i = 0; i < 4; ++i) {
            Case* other = &cases[chance_(cases.size())];
            if (hardness(other) > hardness(hardest)) hardest = other;
        }
        return *hardest;
    }

    const Corpus& corpus_;
    const Network& detector_;
    Chance& chance_;
    std::vector<Case> unlabelled_, pointers_, mistakes_;
    std::vector<Lesson> lessons_;
};

std::string held_out_news(const Network& network, const std::vector<Case>& cases) {
    int kept = 0, lost = 0, mistaken = 0;
    for (const Case& held_out : cases) {
        const bool accepted =
            verify(network, held_out.scene->pixels, {held_out.candidate})[0].verifier_logit > 0;
        if (held_out.mark) ++(accepted ? kept : lost);
        mistaken += accepted && !held_out.mark;
    }
    return fmt::format("held-out candidates: {} pointers kept, {} lost, {} others kept", kept, lost,
                       mistaken);
}

}  // namespace

void mark_unlabelled(Corpus& corpus, const Network& detector, const Network& verifier) {
    for (auto* scenes : {&corpus.backgrounds, &corpus.captioned}) {
        for (Scene& scene : *scenes) {
            std::vector<DetectedCandidate> candidates = detect(detector, scene.pixels, -1).pointers;
            candidates.resize(std::min<size_t>(candidates.size(), 24));
            std::vector<VerifiedCandidate> all_verified = verify(verifier, scene.pixels, candidates);
            std::ranges::stable_sort(all_verified, std::greater(), &VerifiedCandidate::verifier_logit);
            for (VerifiedCandidate& verified : all_verified) {
                const PointerShape& shape = verified.shape;
                // Under a silent caption, what looks like an arrowhead or asterisk is mostly a scanner's mark
                // or text.
                const bool shafted = shape.design.kind <= PointerKind::curved_arrow;
                const float doubt = scenes == &corpus.captioned ? 0 : shafted ? 1 : 5;
                const float sureness = verified.verifier_logit + verified.detector_logit / 2 - doubt;
                const auto is_near = [&](const Mark& mark) {
                    return length_of(mark.tip - shape.tip) < 0.6F * shape.design.head_size();
                };
                if (std::ranges::any_of(scene.marks, is_near)) continue;
                if (sureness < 0) {
                    scene.lures.push_back(shape.tip);
                    continue;
                }
                trace_shaft(scene.pixels, verified);
                scene.marks.push_back({.kind = shape.design.kind,
                                       .tip = shape.tip,
                                       .direction = shape.direction,
                                       .length = shape.design.length,
                                       .doubtful = sureness < 3.5F});
            }
            scene.complete = true;
        }
    }
}

Network train_verifier(Learner& learner, const Corpus& corpus, const Network& detector,
                       const Schedule& schedule) {
    // 12 million multiply-adds for each candidate.
    Network network{4,
                    {{16},
                     {32, {3, 3}, 2},
                     {32},
                     {64, {3, 3}, 2},
                     {64},
                     {64, {3, 3}, 2},
                     {96, {6, 4}, 1, 0},
                     {32, {1, 1}, 1, 0}}};
    Chance chance(schedule.start ? 12 : 2);
    initialise(network, chance);
    if (schedule.start) network = *schedule.start;
    TrainingRun run(learner, network, batch, verifier::patch_size);
    Curriculum curriculum(corpus, detector, chance);
    const std::vector<Case> held_out = collect_cases(corpus.held_out, detector, 12);
    for (int step = 0; step < schedule.steps; ++step) {
        const std::vector<Lesson> lessons = curriculum.fill(run);
        run.forward();
        float loss = 0;
        for (int item = 0; item < batch; ++item) {
            const auto* output = run.output(item).ptr<float>();
            loss += teach(lessons[item], output, run.slope(item).ptr<float>());
            if (lessons[item].source) lessons[item].source->last_logit = output[verifier::is_pointer];
        }
        run.step(float(step) / schedule.steps, loss);
        if (schedule.reports_at(step))
            schedule.report(fmt::format("step {}: loss {:.3f}; {}", step + 1, run.recent_loss(),
                                        held_out_news(learner.network(), held_out)));
    }
    return learner.network();
}

}  // namespace fovea
