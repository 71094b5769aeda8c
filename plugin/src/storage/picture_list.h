#pragma once

#include "fovea/region_list.h"

namespace fovea {

/// The value of the pictures slot: a region list in which `level` tells what each entry is.
enum PictureLevel { whole_or_panel = 0, characteristic_region = 1 };

inline std::string serialise_pictures(const Analysis& analysis) {
    std::vector<Region> list{{analysis.frame(), analysis.whole}};
    for (const Panel& panel : analysis.panels) {
        if (analysis.panels.size() > 1) list.push_back({panel.box, panel.descriptor, 0, whole_or_panel});
    }
    for (const Region& region : analysis.regions) {
        if (region.is_characteristic())
            list.push_back({region.box, region.descriptor, 0, characteristic_region});
    }
    return serialise_regions(list);
}

}  // namespace fovea
