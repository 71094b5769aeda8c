#pragma once

#include <functional>
#include <string>

#include "network/network.h"
#include "pointers/corpus.h"
#include "pointers/evidence.h"
#include "pointers/select_regions.h"

namespace fovea {

/// How long to train, and whom to tell.
struct Schedule {
    int steps = 0;
    /// Called about twenty times, with the network as it then is.
    std::function<void(const Network&, const std::string& news)> report;
    std::optional<Network> start;  ///< Without it, training starts from random weights.

    bool reports_at(int step) const { return (step + 1) % std::max(1, steps / 20) == 0; }
};

Network train_detector(const Corpus& corpus, const Schedule& schedule);
Network train_verifier(const Corpus& corpus, const Network& detector, const Schedule& schedule);

/// Self-training: marks in the unlabelled figures the pointers that both networks are sure of.
void mark_unlabelled(Corpus& corpus, const Network& detector, const Network& verifier);

BoundaryModel train_boundaries(const Corpus& corpus, int scene_count);

/// `schedule` is for the drawn lesions, which come before `tuning_steps` on real targets.
RegionModels train_regions(const Corpus& corpus, const OverlayModels& models, const Schedule& schedule,
                           int tuning_steps);

}  // namespace fovea
