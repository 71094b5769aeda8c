#include "descriptors/visual_concepts.h"

#include "embedded/visual_concepts_mat.h"
#include "learning/stored_matrix.h"

namespace fovea {

cv::Mat1f concept_patches(const Responses& responses, cv::Rect2f box) {
    const std::vector<Responses::Means> patches = responses.grid(box, 8);
    cv::Mat1f features(static_cast<int>(patches.size()), Responses::colour + 3);
    for (int i = 0; i < features.rows; ++i) {
        for (int c = 0; c < features.cols; ++c) {
            const float weight = c < Responses::tone      ? 1
                                 : c < Responses::colour  ? 0.3F
                                 : c == Responses::colour ? 1
                                                          : 3;
            features(i, c) =
                weight * (c < Responses::colour ? std::sqrt(std::max(0.F, patches[i][c])) : patches[i][c]);
        }
    }
    return features;
}

// The visual concepts of You et al. section 3.3. Ours are not named by hand but are k-means centres of
// patches. Assignment is soft: half of a patch's weight goes to the nearest centre and the rest to the next
// two.
ExtraBytes visual_concepts(const Responses& responses, cv::Rect2f box) {
    static const cv::Mat1f codebook = parse_matrix(embedded::visual_concepts_mat());
    constexpr std::array votes{0.5F, 0.3F, 0.2F};
    cv::Mat distances;
    cv::Mat1i nearest;
    cv::batchDistance(concept_patches(responses, box), codebook, distances, CV_32F, nearest, cv::NORM_L2SQR,
                      votes.size());
    std::vector<float> counts(codebook.rows);
    for (int patch = 0; patch < nearest.rows; ++patch) {
        for (int rank = 0; rank < nearest.cols; ++rank) counts[nearest(patch, rank)] += votes[rank];
    }
    return root_shares(counts, nearest.rows);
}

}  // namespace fovea
