#include "segmentation/region_graph.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace fovea {

// The oriented watershed: each side between two basins takes the boundary strength at its own orientation.
RegionGraph::RegionGraph(const cv::Mat1i& labels, int regions, const Boundaries& boundaries)
    : owner_(regions), joined_(regions), remaining_(regions) {
    std::iota(owner_.begin(), owner_.end(), 0);
    borders_.reserve(labels.total() * 3 / 4);
    std::vector<int> columns(labels.cols);
    const auto add_sides = [&](const int* label, const float* strength, int count, int offset) {
        int found = 0;
        for (int x = 0; x < count; ++x) {
            columns[found] = x;
            found += static_cast<int>(label[x] != label[x + offset]);
        }
        for (int i = 0; i < found; ++i) {
            const int x = columns[i];
            borders_.push_back({label[x], label[x + offset], 1, (strength[x] + strength[x + offset]) / 2});
        }
    };
    for (int y = 0; y < labels.rows; ++y) {
        add_sides(labels[y], boundaries.across[y], labels.cols - 1, 1);
        if (y + 1 < labels.rows) add_sides(labels[y], boundaries.down[y], labels.cols, labels.cols);
    }
    contract();
}

std::vector<Border> RegionGraph::take_cheapest(int target, float pace) {
    // Costs are not negative, so their bits sort as they do, and the index below them breaks ties.
    std::vector<std::uint64_t> order(borders_.size());
    for (size_t i = 0; i < order.size(); ++i) {
        order[i] = std::uint64_t{std::bit_cast<std::uint32_t>(borders_[i].cost)} << 32 | i;
    }
    const auto end = order.begin() + std::clamp<size_t>(remaining_ * pace, 1, order.size());
    std::nth_element(order.begin(), end - 1, order.end());
    std::sort(order.begin(), end);
    std::vector<Border> taken;
    for (auto key = order.begin(); key != end && remaining_ > target; ++key) {
        const Border& border = borders_[static_cast<std::uint32_t>(*key)];
        if ((joined_[border.a] | joined_[border.b]) != 0) continue;
        joined_[border.a] = joined_[border.b] = 1;
        owner_[border.b] = border.a;
        --remaining_;
        taken.push_back(border);
    }
    return taken;
}

// A counting sort by the lower region brings parallel borders together.
void RegionGraph::contract() {
    std::vector<int> starts(owner_.size() + 1);
    for (Border& border : borders_) {
        border.cost = (joined_[border.a] | joined_[border.b]) != 0 ? -1 : border.cost;
        const int a = owner_[border.a], b = owner_[border.b];
        border.a = std::min(a, b);
        border.b = std::max(a, b);
        ++starts[border.a + 1];
    }
    std::fill(joined_.begin(), joined_.end(), 0);
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sorted_.resize(borders_.size());
    for (const Border& border : borders_) sorted_[starts[border.a]++] = border;

    std::vector<std::pair<int, int>> last(owner_.size(),
                                          {-1, 0});  // For each b: its latest a, and their border.
    borders_.clear();
    for (const Border& border : sorted_) {
        if (border.a == border.b) continue;
        auto& [a, index] = last[border.b];
        if (a == border.a) {
            borders_[index].length += border.length;
            borders_[index].strength += border.strength;
        } else {
            a = border.a;
            index = static_cast<int>(borders_.size());
            borders_.push_back(border);
        }
    }
}

std::vector<int> RegionGraph::renumber() {
    // An owner always has the lower number, so it is renumbered first.
    std::vector<int> numbers(owner_.size());
    int next = 0;
    for (int i = 0; i < std::ssize(owner_); ++i) numbers[i] = owner_[i] == i ? next++ : numbers[owner_[i]];
    for (Border& border : borders_)
        border = {numbers[border.a], numbers[border.b], border.length, border.strength};
    owner_.resize(next);
    joined_.resize(next);
    std::iota(owner_.begin(), owner_.end(), 0);
    return numbers;
}

}  // namespace fovea
