// The examples' regions against the figure's best window, whether or not its author points there.
#include "fovea/figure_vectors.h"
#include "fovea/vector_signal.h"
#include "rank/signals.h"

namespace fovea {

std::unique_ptr<Signal> window_signal(const SignalContext& context) {
    VectorSignal::Examples wanted;
    for (const Example& example : context.query.examples) {
        if (!example.windows.empty()) wanted.push_back(example.windows);
    }
    if (wanted.empty() || !context.query.descriptor.empty()) return nullptr;
    return std::make_unique<VectorSignal>(context.schema.vector_slot(window_vectors), std::move(wanted));
}

}  // namespace fovea
