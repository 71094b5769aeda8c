#pragma once

#include "rank/signals.h"

namespace fovea {

enum class Compared { pictures, pointed_regions };

/// Compares by the hand-made descriptor that ImageQuery::descriptor names. Descriptors differ in scale, so
/// part = 1 / (1 + d / the mean d of the candidates), where d is the least distance to an example.
/// Throws RequestError for counterexamples.
std::unique_ptr<Signal> descriptor_signal(const SignalContext& context, Compared compared);

}  // namespace fovea
