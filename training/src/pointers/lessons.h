#pragma once

#include <functional>
#include <string>

#include "fovea/train_pointers.h"
#include "network/learner.h"
#include "pointers/corpus.h"
#include "pointers/evidence.h"
#include "pointers/select_regions.h"

namespace fovea {

/// How long to train, and whom to tell.
struct Schedule {
    int steps = 0;
    std::function<void(const std::string& news)> report;  ///< Called about twenty times.
    std::optional<Network> start;  ///< Without it, training starts from random weights.

    bool reports_at(int step) const { return (step + 1) % std::max(1, steps / 20) == 0; }
};

Network train_detector(Learner& learner, const Corpus& corpus, const Schedule& schedule);
Network train_verifier(Learner& learner, const Corpus& corpus, const Network& detector,
                       const Schedule& schedule);

/// Self-training: marks in the unlabelled figures the pointers that both networks are sure of.
void mark_unlabelled(Corpus& corpus, const Network& detector, const Network& verifier);

BoundaryModel train_boundaries(const Corpus& corpus, int scene_count);

/// `schedule` is for the drawn lesions, which come before `tuning_steps` on real targets.
RegionModels train_regions(Learner& learner, const Corpus& corpus, const OverlayModels& models,
                           const Schedule& schedule, int tuning_steps);

/// train_pointer_models with a given learner, which only the stages `networks` and `regions` use.
void train_pointer_models(const PointerTraining& training, Learner* learner);

}  // namespace fovea
