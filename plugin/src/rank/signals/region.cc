// The figure's pointed regions, or else its salient segments, against the examples' regions.
#include "fovea/figure_vectors.h"
#include "fovea/vector_signal.h"
#include "rank/descriptor_signal.h"

namespace fovea {
namespace {

VectorSignal::Examples region_signatures(const std::vector<Example>& examples) {
    VectorSignal::Examples signatures;
    for (const Example& example : examples) {
        signatures.emplace_back();
        for (const Descriptor& region : example.chosen_regions())
            signatures.back().push_back(region.signature);
    }
    return signatures;
}

}  // namespace

std::unique_ptr<Signal> region_signal(const SignalContext& context) {
    const ImageQuery& query = context.query;
    if (!context.has_region()) return nullptr;
    if (!query.descriptor.empty()) return descriptor_signal(context, Compared::pointed_regions);
    return std::make_unique<VectorSignal>(
        context.schema.vector_slot(region_vectors), region_signatures(query.examples),
        region_signatures(query.counterexamples), VectorSignal::Reports::region);
}

}  // namespace fovea
