#include "fovea/train_pointers.h"

#include <fmt/format.h>

#include "fovea/bytes.h"
#include "pointers/lessons.h"

namespace fovea {
namespace {

/// The prior of the decision's regression. Real figures have too few borderline cases to fit it without one.
Logistic prior_decision() {
    return {{-1.5F, 1, 0.4F, 0.7F, -1, -0.3F, 1.5F, -2, 1, -1.2F, 0.7F, -1.5F}};
}

/// Each held-out figure counts with its caption and without, as one model serves both.
Logistic train_decision(const Corpus& corpus, const OverlayModels& models) {
    std::vector<std::vector<float>> evidence;
    std::vector<float> truths;
    for (const Scene& scene : corpus.held_out) {
        std::vector<ExaminedCandidate> all_examined =
            examine(models, scene.pixels, find_candidates(models, scene.pixels).pointers);
        for (const Figure& figure : {scene.figure, Figure()}) {
            gather_evidence(all_examined, scene.pixels.size(), find_pointer_cues(figure),
                            !figure.caption.empty());
            for (const ExaminedCandidate& examined : all_examined) {
                const PointerShape& shape = examined.verified.shape;
                const auto mark = std::ranges::find_if(scene.marks, [&](const Mark& m) {
                    return matches(m, shape.tip, shape.direction, scene.pixels.size());
                });
                if (mark != scene.marks.end() && mark->doubtful) continue;
                evidence.push_back(examined.evidence);
                truths.push_back(float(mark != scene.marks.end()));
            }
        }
    }
    return Logistic::fit(evidence, truths, prior_decision(), 4);
}

}  // namespace

void train_pointer_models(const PointerTraining& training) {
    const bool has_networks = std::ranges::any_of(
        training.stages, [](const std::string& stage) { return stage == "networks" || stage == "regions"; });
    train_pointer_models(training, has_networks ? pytorch_learner(training.python).get() : nullptr);
}

void train_pointer_models(const PointerTraining& training, Learner* learner) {
    const auto report = [&](std::string_view stage, const std::string& news) {
        if (training.report) training.report(fmt::format("{}: {}", stage, news));
    };
    const auto steps = [&](int full) { return std::max(1, int(full * training.effort)); };
    const auto schedule = [&](const char* name, int full, std::optional<Network> start = {}) {
        return Schedule{steps(full), [=](const std::string& news) { report(name, news); }, std::move(start)};
    };
    const auto wanted = [&](const char* stage) { return std::ranges::count(training.stages, stage) > 0; };
    // Later stages must see a model as it will be loaded, in half precision.
    const auto save = [&]<class Model>(const char* name, const Model& model) {
        write_file(training.models / name, model.serialise());
        report(name, "written");
        return Model::parse(model.serialise());
    };
    if (std::ranges::none_of(pointer_stages, wanted)) return;
    const Corpus corpus = read_corpus(training.data);
    OverlayModels models = OverlayModels::shipped();
    if (wanted("networks")) {
        const Network detector = train_detector(*learner, corpus, schedule("first detector", 10'000));
        const Network verifier =
            train_verifier(*learner, corpus, detector, schedule("first verifier", 3'000));
        Corpus marked = corpus;
        mark_unlabelled(marked, detector, verifier);
        const Network better = train_detector(*learner, marked, schedule("detector", 70'000, detector));
        models.detector = save("pointer-detector.net", better);
        models.verifier =
            save("pointer-verifier.net",
                 train_verifier(*learner, marked, better, schedule("verifier", 11'000, verifier)));
    }
    if (wanted("boundaries"))
        models.boundaries = save("pointer-boundaries.bin", train_boundaries(corpus, steps(12'000)));
    if (wanted("decision")) models.decision = save("pointer-decision.txt", train_decision(corpus, models));
    if (wanted("regions")) {
        const RegionModels regions =
            train_regions(*learner, corpus, models, schedule("regions", 8'000), steps(700));
        save("region-proposer.net", regions.proposer);
        save("region-ranking.txt", regions.ranking);
    }
}

}  // namespace fovea
