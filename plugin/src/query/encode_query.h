#pragma once

#include "retrieve/retriever.h"

namespace fovea {

/// Fills search.image.encoded, by the index's encoder and from the request's own vector. If the encoder
/// cannot be loaded, a note says why and the search goes on without it.
void encode_query(Search& search);

}  // namespace fovea
