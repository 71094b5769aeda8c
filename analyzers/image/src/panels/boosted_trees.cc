#include "panels/boosted_trees.h"

#include <array>
#include <cmath>

namespace fovea {

BoostedTrees::BoostedTrees(ByteReader& reader) : features_(reader.fixed<std::uint32_t>()) {
    for (auto count = reader.fixed<std::uint32_t>(); count > 0; --count) {
        Tree& tree = trees_.emplace_back();
        for (int node = 1; node < leaves; ++node) {
            const auto feature = reader.fixed<std::uint32_t>();
            if (feature >= features_ || feature > UINT8_MAX)
                throw CorruptError("a tree reads an unknown feature");
            tree.feature[node] = feature;
            tree.threshold[node] = reader.real();
        }
        for (float& value : tree.value) value = reader.real();
    }
    trees_.resize((trees_.size() + lanes - 1) / lanes * lanes);
}

float BoostedTrees::probability(std::span<const float> features) const {
    if (features.size() != features_) throw Error("the panel models were trained on other features");
    float logit = 0;
    // Several trees descend together, so that the processor overlaps their loads.
    for (size_t first = 0; first < trees_.size(); first += lanes) {
        const Tree* trees = &trees_[first];
        std::array<unsigned, lanes> nodes{};
        nodes.fill(1);
        for (int level = 0; level < depth; ++level) {
            for (int i = 0; i < lanes; ++i) {
                const unsigned node = nodes[i];
                nodes[i] = 2 * node + unsigned{features[trees[i].feature[node]] > trees[i].threshold[node]};
            }
        }
        for (int i = 0; i < lanes; ++i) logit += trees[i].value[nodes[i] - leaves];
    }
    return 1 / (1 + std::exp(-logit));
}

}  // namespace fovea
