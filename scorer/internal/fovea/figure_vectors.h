#pragma once

#include "fovea/analysis.h"

namespace fovea {

/// The signature of the whole figure, then those of its panels if it has several.
inline constexpr const char* picture_vectors = "picture";
/// The signatures of its pointers' regions or, if it has no pointer, of its most salient segments.
inline constexpr const char* region_vectors = "region";
/// In Analysis::vectors: what the network sees in the first pointers' regions, then in a grid of windows.
inline constexpr const char* window_vectors = "window";
/// The caption's, from the built-in word vectors. add_figure makes it, not the analysis.
inline constexpr const char* caption_vectors = "caption";

/// The first two sets, at most 25 and 24 vectors, with Analysis::vectors. Each is stored in a slot of its
/// own.
VectorSets figure_vectors(const Analysis& analysis);

}  // namespace fovea
