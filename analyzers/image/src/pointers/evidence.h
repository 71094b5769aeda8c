#pragma once

#include "fovea/pointer_cues.h"
#include "pointers/boundary_model.h"
#include "pointers/logistic.h"
#include "pointers/verifier.h"

namespace fovea {

struct OverlayModels {
    Network detector, verifier, letters;
    BoundaryModel boundaries;
    Logistic decision;  ///< From Suspect::evidence to whether it is a pointer.

    /// Those built into the library.
    static const OverlayModels& shipped();
};

/// A candidate after every test of its pixels.
struct Suspect {
    Sighting sighting;
    std::optional<Recognition> outline;
    std::string colour;
    std::vector<float> evidence;

    /// An outline this good is trusted over the verifier's idea of the shape.
    bool has_clean_outline() const { return outline && outline->score > 0.4F; }
};

/// Verifies the candidates and recognises their outlines. No two of the suspects share a head, and the
/// likeliest is first.
std::vector<Suspect> examine(const OverlayModels& models, const cv::Mat& picture,
                             std::vector<Candidate> candidates);

/// Fills each suspect's evidence, from its own tests, the other suspects and the text.
void gather_evidence(std::vector<Suspect>& suspects, cv::Size picture, const std::vector<PointerCue>& cues,
                     bool captioned);

/// The detector's peaks that are worth examining. Large figures are often compound, with small pointers,
/// so none is reduced by more than a third.
inline Detections find_candidates(const OverlayModels& models, const cv::Mat& picture) {
    return detect(models.detector, picture, -1.5F, 2. / 3);
}

}  // namespace fovea
