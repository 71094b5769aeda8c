#pragma once

#include "fovea/index_figures.h"

namespace fovea {

/// The encoder that an update uses, given the index's. It is known to load. Throws Error.
EncoderName choose_encoder(const EncoderName& stored, const IndexOptions& options);

}  // namespace fovea
