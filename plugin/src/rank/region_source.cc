#include "fovea/region_source.h"

#include "fovea/error.h"
#include "fovea/region_decider.h"
#include "rank/pointed_distance_signal.h"

namespace fovea {
namespace {

std::vector<Descriptor> required(std::vector<Descriptor> examples) {
    if (examples.empty()) throw RequestError("a region query needs an example region");
    return examples;
}

}  // namespace

RegionPostingSource::RegionPostingSource(std::vector<Descriptor> examples, double max_weight,
                                         const DistanceWeights& weights, Xapian::valueno slot)
    : SignalPostingSource(
          std::make_shared<PointedDistanceSignal>(required(std::move(examples)), weights, slot), max_weight) {
}

RegionMatchDecider::RegionMatchDecider(std::vector<Descriptor> examples, float max_distance,
                                       const DistanceWeights& weights, Xapian::valueno slot)
    : SignalMatchDecider(std::make_shared<PointedDistanceSignal>(std::move(examples), weights, slot),
                         static_cast<float>(distance_to_similarity(max_distance))) {}

}  // namespace fovea
