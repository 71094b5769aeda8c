#include "fovea/figure_vectors.h"

namespace fovea {

VectorSets figure_vectors(const Analysis& analysis) {
    constexpr size_t most_pictures = 25, most_pointers = 24, most_segments = 12;
    VectorSets sets = analysis.vectors;
    std::vector<PlacedVector>& pictures = sets[picture_vectors];
    std::vector<PlacedVector>& regions = sets[region_vectors];
    if (!analysis.has_image()) return sets;

    pictures.push_back({analysis.whole.signature, analysis.frame()});
    for (const Panel& panel : analysis.panels) {
        if (analysis.panels.size() > 1 && pictures.size() < most_pictures)
            pictures.push_back({panel.descriptor.signature, panel.box});
    }
    const auto add_region = [&](const Region& region, size_t most) {
        PlacedVector row{region.descriptor.signature, region.box, !analysis.pointers.empty()};
        if (regions.size() < most && std::ranges::find(regions, row) == regions.end())
            regions.push_back(std::move(row));
    };
    for (const Pointer& pointer : analysis.pointers) add_region(pointer.roi, most_pointers);
    if (analysis.pointers.empty()) {
        for (const Region& region : analysis.regions) add_region(region, most_segments);
    }
    return sets;
}

}  // namespace fovea
