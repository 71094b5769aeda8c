#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fovea/analysis.h"
#include "fovea/distance.h"

namespace fovea {

/// The stored form of some regions. Shapes keep 16 bits a feature; the rest is exact.
std::string serialise_regions(std::span<const Region> regions);

/// The same for descriptors that have no place in an image.
std::string serialise_descriptors(std::span<const Descriptor> descriptors);

struct NearestRegion {
    int index = -1;  ///< Stays so when nothing could be compared.
    float distance = 0;
};

/// Reads serialised regions in place. The bytes must outlive it; empty input is an empty list.
/// Throws CorruptError for bytes of another version or the wrong length.
class RegionList {
  public:
    explicit RegionList(std::string_view bytes);

    size_t size() const { return size_; }
    Box box(size_t index) const;
    /// The region closest to any of `examples`, by Kim et al. equation 3. Examples of another model are
    /// skipped.
    NearestRegion nearest(std::span<const Descriptor> examples, const DistanceWeights& weights) const;

    std::vector<Region> regions() const;
    std::vector<Descriptor> descriptors() const;

  private:
    size_t size_ = 0;
    std::string_view records_, extras_;
};

}  // namespace fovea
