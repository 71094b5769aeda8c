#pragma once

#include "pointers/boundary_model.h"
#include "pointers/verifier.h"

namespace fovea {

/// The polygons that may be a candidate's outline: one from each of several thresholds of each colour layer
/// around it, the likeliest threshold first. A long shaft is cut short.
std::vector<Boundary> trace_boundaries(const cv::Mat& picture, const PointerShape& shape, const Paint& paint);

/// A shaft is traced up to this many times PointerDesign::head_size.
constexpr float longest_traced = 6;

/// The best recognition among those polygons that agrees with the verifier about the tip.
std::optional<Recognition> recognise_outline(const BoundaryModel& model, const cv::Mat& picture,
                                             const VerifiedCandidate& verified);

}  // namespace fovea
