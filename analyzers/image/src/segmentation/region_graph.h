#pragma once

#include <vector>

#include "segmentation/boundaries.h"

namespace fovea {

/// Where two regions meet.
struct Border {
    int a = 0, b = 0;  ///< a < b
    float length = 0;
    float strength = 0;  ///< The sum of the boundary strength along the border.
    float cost = -1;     ///< Of merging the two; negative until known.
};

/// Regions numbered from 0 and their borders, for agglomerative merging.
class RegionGraph {
  public:
    RegionGraph(const cv::Mat1i& labels, int regions, const Boundaries& boundaries);

    const std::vector<Border>& borders() const { return borders_; }

    /// Merges until `target` regions remain. A round takes the cheapest borders, `pace` of them for each
    /// region, and joins no region twice: close to the greedy order, without a heap or adjacency lists.
    /// `cost(border)` prices a merge; `join(border)` is told that region b now belongs to region a.
    template <class Cost, class Join>
    void merge(int target, float pace, Cost cost, Join join) {
        while (remaining_ > target) {
            for (Border& border : borders_) {
                if (border.cost < 0) border.cost = cost(border);
            }
            for (const Border& border : take_cheapest(target, pace)) join(border);
            contract();
        }
    }

    /// Numbers the remaining regions from 0, and gives each old number's new one.
    std::vector<int> renumber();

    int remaining() const { return remaining_; }

  private:
    std::vector<Border> take_cheapest(int target, float pace);
    void contract();

    std::vector<Border> borders_, sorted_;
    std::vector<int> owner_;    ///< The region that each was merged into, or itself.
    std::vector<char> joined_;  ///< Whether each region has been merged in this round.
    int remaining_;
};

}  // namespace fovea
