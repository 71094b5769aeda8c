#pragma once

#include <functional>

#include "fovea/analyze.h"
#include "pointers/logistic.h"
#include "pointers/region_proposer.h"
#include "segmentation/hierarchy.h"

namespace fovea {

/// Sets the box of each pointer's region, whose panel must be set already. `clean` is the picture without
/// its overlays, and `reduction` its size over the original's.
void select_regions(const cv::Mat& clean, float reduction, RegionSelector selector,
                    const std::function<const Hierarchy&(int panel)>& hierarchy_of, Overlays& overlays);

struct RegionModels {
    Network proposer;
    Logistic ranking;  ///< From RegionOption::features to region_worth.

    static const RegionModels& shipped();
    static std::string shipped_digest();
};

/// A box that a pointer may mean.
struct RegionOption {
    Box box;
    std::vector<float> features;

    /// Whether the proposer gives it a fair chance of lying in the target's general area.
    bool is_plausible() const { return features[1] > -0.5F; }
    float agreement_with_proposer() const { return features[2]; }
};

/// The proposals, and the hierarchy's segments near the tip of aims[index].
std::vector<RegionOption> region_options(const std::vector<Proposal>& proposals, const Hierarchy& hierarchy,
                                         const std::vector<Aim>& aims, int index, std::string_view phrase);

const RegionOption& best_option(const Logistic& ranking, const std::vector<RegionOption>& options);

/// The target of the ranking's regression: 0.85 * general + 0.15 * specific, where each is a ramp from 0 to 1
/// around an intersection over union of 0.1 and of 0.4.
float region_worth(float intersection_over_union);

}  // namespace fovea
