#include "rank/pointed_distance_signal.h"

#include <fmt/format.h>

#include <cmath>

#include "fovea/bytes.h"
#include "fovea/region_list.h"

namespace fovea {

PointedDistanceSignal::PointedDistanceSignal(std::vector<Descriptor> examples, const DistanceWeights& weights,
                                             Xapian::valueno slot)
    : examples_(std::move(examples)), weights_(weights), slot_(slot) {
    for (const float weight : {weights.shape, weights.colour, weights.gist, weights.phog}) {
        if (!std::isfinite(weight) || weight < 0)
            throw RequestError(fmt::format("the weight {} is not 0 or more", weight));
    }
    // Rounds the shapes as serialising does, so that a copy on another machine scores alike.
    examples_ = RegionList(serialise_descriptors(examples_)).descriptors();
}

std::optional<SignalMatch> PointedDistanceSignal::match(std::string_view value) const {
    const RegionList pointed(value);
    if (examples_.empty() && pointed.size() > 0) return SignalMatch{1};
    const NearestRegion nearest = pointed.nearest(examples_, weights_);
    if (nearest.index < 0) return {};
    return SignalMatch{
        static_cast<float>(distance_to_similarity(nearest.distance)), pointed.box(nearest.index), {}, true};
}

std::string PointedDistanceSignal::serialise() const {
    ByteWriter out;
    out.text(serialise_descriptors(examples_));
    for (const float weight : {weights_.shape, weights_.colour, weights_.gist, weights_.phog})
        out.real(weight);
    out.fixed<std::uint32_t>(slot_);
    return std::move(out.bytes);
}

std::shared_ptr<const Signal> PointedDistanceSignal::unserialise(std::string_view bytes) const {
    ByteReader in(bytes);
    std::vector<Descriptor> examples = RegionList(in.text()).descriptors();
    const DistanceWeights weights{in.real(), in.real(), in.real(), in.real()};
    const auto slot = in.fixed<std::uint32_t>();
    in.expect_end();
    return std::make_shared<PointedDistanceSignal>(std::move(examples), weights, slot);
}

}  // namespace fovea
