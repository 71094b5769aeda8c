#pragma once

#include <algorithm>

#include "fovea/schema.h"
#include "fovea/search_request.h"
#include "fovea/signal.h"

namespace fovea {

struct SignalContext {
    const ImageQuery& query;
    const Schema& schema;
    bool has_text;

    bool has_region() const {
        return std::ranges::any_of(query.examples,
                                   [](const Example& example) { return !example.chosen_regions().empty(); });
    }
};

/// Each returns null if its signal plays no part in this query.
#define FOVEA_DECLARE_SIGNAL(name, ...) std::unique_ptr<Signal> name##_signal(const SignalContext& context);
FOVEA_SIGNALS(FOVEA_DECLARE_SIGNAL)
#undef FOVEA_DECLARE_SIGNAL

}  // namespace fovea
