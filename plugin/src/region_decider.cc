#include "fovea/region_decider.h"

#include "fovea/bytes.h"
#include "fovea/region_list.h"

namespace fovea {

bool RegionMatchDecider::operator()(const Xapian::Document& document) const {
    const std::string value = unseal(document.get_value(slot_));
    const RegionList pointed(value);
    return pointed.size() > 0 &&
           (examples_.empty() || pointed.nearest(examples_, weights_).distance <= max_distance_);
}

}  // namespace fovea
