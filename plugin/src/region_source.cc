#include "fovea/region_source.h"

#include <fmt/core.h>

#include <cmath>

#include "fovea/bytes.h"
#include "fovea/region_list.h"

namespace fovea {

RegionPostingSource::RegionPostingSource(std::vector<Descriptor> examples, double max_weight,
                                         const DistanceWeights& weights, Xapian::valueno slot)
    : Xapian::ValuePostingSource(slot),
      examples_(std::move(examples)),
      max_weight_(max_weight),
      weights_(weights) {
    if (examples_.empty()) throw RequestError("a region query needs an example region");
    for (const double weight : {max_weight, double{weights.shape}, double{weights.colour},
                                double{weights.gist}, double{weights.phog}}) {
        if (!std::isfinite(weight) || weight < 0)
            throw RequestError(fmt::format("the weight {} is not 0 or more", weight));
    }
    // Shapes as a copy on another machine would have them, so that every shard scores alike.
    examples_ = RegionList(serialise_descriptors(examples_)).descriptors();
}

double RegionPostingSource::get_weight() const {
    const std::string value = unseal(get_value());
    return max_weight_ * distance_to_similarity(RegionList(value).nearest(examples_, weights_).distance);
}

void RegionPostingSource::init(const Xapian::Database& database) {
    Xapian::ValuePostingSource::init(database);
    // The base class has just reset the bound.
    set_maxweight(max_weight_);
}

RegionPostingSource* RegionPostingSource::clone() const {
    return new RegionPostingSource(examples_, max_weight_, weights_, get_slot());
}

std::string RegionPostingSource::name() const {
    return "fovea::RegionPostingSource";
}

std::string RegionPostingSource::serialise() const {
    ByteWriter out;
    out.text(serialise_descriptors(examples_));
    out.fixed(std::bit_cast<std::uint64_t>(max_weight_));
    for (const float weight : {weights_.shape, weights_.colour, weights_.gist, weights_.phog})
        out.real(weight);
    out.fixed<std::uint32_t>(get_slot());
    return std::move(out.bytes);
}

RegionPostingSource* RegionPostingSource::unserialise(const std::string& bytes) const {
    ByteReader in(bytes);
    std::vector<Descriptor> examples = RegionList(in.text()).descriptors();
    const auto max_weight = std::bit_cast<double>(in.fixed<std::uint64_t>());
    const DistanceWeights weights{in.real(), in.real(), in.real(), in.real()};
    const auto slot = in.fixed<std::uint32_t>();
    in.expect_end();
    return new RegionPostingSource(std::move(examples), max_weight, weights, slot);
}

std::string RegionPostingSource::get_description() const {
    return fmt::format("{}(slot {}, {} examples)", name(), get_slot(), examples_.size());
}

}  // namespace fovea
