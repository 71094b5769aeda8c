// The whole figure, or its closest panel, against the examples.
#include "fovea/figure_vectors.h"
#include "fovea/vector_signal.h"
#include "rank/descriptor_signal.h"

namespace fovea {
namespace {

VectorSignal::Examples picture_signatures(const std::vector<Example>& examples) {
    VectorSignal::Examples signatures;
    for (const Example& example : examples) signatures.push_back({example.whole.signature});
    return signatures;
}

}  // namespace

std::unique_ptr<Signal> picture_signal(const SignalContext& context) {
    const ImageQuery& query = context.query;
    if (!query.descriptor.empty()) return descriptor_signal(context, Compared::pictures);
    return std::make_unique<VectorSignal>(
        context.schema.vector_slot(picture_vectors), picture_signatures(query.examples),
        picture_signatures(query.counterexamples), VectorSignal::Reports::panel);
}

}  // namespace fovea
