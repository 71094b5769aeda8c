#pragma once

#include <functional>
#include <string>

#include "network/network.h"
#include "pointers/boundary_model.h"
#include "pointers/training/corpus.h"

namespace fovea {

/// How long to train, and whom to tell.
struct Schedule {
    int steps = 0;
    /// Called about twenty times, with the network as it then is.
    std::function<void(const Network&, const std::string& news)> report;

    bool reports_at(int step) const { return (step + 1) % std::max(1, steps / 20) == 0; }
};

Network train_detector(const Corpus& corpus, const Schedule& schedule);
Network train_verifier(const Corpus& corpus, const Network& detector, const Schedule& schedule);
BoundaryModel train_boundaries(const Corpus& corpus, int scene_count);

}  // namespace fovea
