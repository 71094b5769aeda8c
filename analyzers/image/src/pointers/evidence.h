#pragma once

#include "fovea/pointer_cues.h"
#include "pointers/boundary_model.h"
#include "pointers/logistic.h"
#include "pointers/verifier.h"

namespace fovea {

struct OverlayModels {
    Network detector, verifier;
    BoundaryModel boundaries;
    Logistic decision;  ///< From ExaminedCandidate::evidence to whether it is a pointer.

    /// Those built into the library.
    static const OverlayModels& shipped();
};

/// A pointer candidate at its third and last step, after its outline is recognised and its colour named.
struct ExaminedCandidate {
    VerifiedCandidate verified;
    std::optional<Recognition> outline;
    std::string colour;
    std::vector<float> evidence;

    /// Above this score, the outline's kind and tail override the verifier's.
    bool has_clean_outline() const { return outline && outline->score > 0.4F; }
};

/// Verifies the candidates and recognises their outlines. No two of the results share a head, and the
/// likeliest is first.
std::vector<ExaminedCandidate> examine(const OverlayModels& models, const cv::Mat& picture,
                                       std::vector<DetectedCandidate> candidates);

/// Fills each candidate's `evidence`, from its own scores, the other candidates and the text.
void gather_evidence(std::vector<ExaminedCandidate>& all_examined, cv::Size picture,
                     const std::vector<PointerCue>& cues, bool captioned);

/// The detector's peaks that are worth examining. Large figures are often compound, with small pointers,
/// so none is reduced by more than a third.
inline Detections find_candidates(const OverlayModels& models, const cv::Mat& picture,
                                  const std::vector<cv::Rect>& close_ups = {}) {
    return detect(models.detector, picture, -1.5F, 2. / 3, close_ups);
}

}  // namespace fovea
