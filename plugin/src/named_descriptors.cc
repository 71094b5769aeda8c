#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fovea/error.h"
#include "image_scores.h"
#include "picture_list.h"

namespace fovea {
namespace {

class NamedDistance {
  public:
    explicit NamedDistance(const std::string& name)
        : name_(name), with_regions_(name == "gist+r" || name == "phog+r") {
        const std::string_view global = std::string_view(name).substr(0, with_regions_ ? 4 : name.size());
        if (global == "lab") weights_ = lab_only;
        if (global == "gist") weights_ = gist_only;
        if (global == "phog") weights_ = phog_only;
    }

    float between_regions(const Descriptor& example, const Descriptor& stored) const {
        if (with_regions_) return region_distance(example, stored);
        if (weights_) return chi_square(example.bins, stored.bins, *weights_);
        return extra_distance(extra(example), extra(stored));
    }

    float between_pictures(const Example& example, const Descriptor& stored,
                           std::span<const Descriptor> characteristic) const {
        if (!with_regions_) return between_regions(example.whole, stored);
        return characteristic_distance(example.whole, example.characteristic, stored, characteristic,
                                       *weights_);
    }

  private:
    const std::vector<std::uint8_t>& extra(const Descriptor& descriptor) const {
        const auto found = descriptor.extras.find(name_);
        if (found != descriptor.extras.end()) return found->second;
        throw RequestError(fmt::format(
            "the descriptor '{}' is not stored: use lab, gist, phog, gist+r or phog+r, or index with --store",
            name_));
    }

    std::string name_;
    bool with_regions_;
    std::optional<DistanceWeights> weights_;
};

bool keep_least(std::optional<float>& least, float distance) {
    if (least && *least <= distance) return false;
    least = distance;
    return true;
}

// Descriptors' distances differ in scale, so each is taken relative to its mean, which maps to a half.
void to_similarities(std::span<RankedDocument> documents, std::optional<float> ScoreParts::*part) {
    double sum = 0;
    size_t count = 0;
    for (const RankedDocument& document : documents) {
        sum += (document.parts.*part).value_or(0);
        count += (document.parts.*part).has_value() ? 1 : 0;
    }
    for (RankedDocument& document : documents) {
        std::optional<float>& value = document.parts.*part;
        if (value) value = distance_to_similarity(sum > 0 ? *value * count / sum : 0);
    }
}

}  // namespace

void compare_by_name(std::span<RankedDocument> documents, const ImageQuery& query, ValueReader& values,
                     const Schema& schema) {
    if (!query.counterexamples.empty())
        throw RequestError("counterexamples work only with the default descriptor");
    const NamedDistance distance(query.descriptor);
    for_each_value(documents, values, schema.pictures_slot,
                   [&](RankedDocument& document, std::string_view value) {
                       const std::vector<Region> stored = RegionList(value).regions();
                       std::vector<Descriptor> characteristic;
                       for (const Region& region : stored) {
                           if (region.level == characteristic_region)
                               characteristic.push_back(region.descriptor);
                       }
                       for (size_t i = 0; i < stored.size() && stored[i].level == whole_or_panel; ++i) {
                           for (const Example& example : query.examples) {
                               const float apart =
                                   distance.between_pictures(example, stored[i].descriptor, characteristic);
                               if (keep_least(document.parts.picture, apart) && i > 0)
                                   document.panel = stored[i].box;
                           }
                       }
                   });
    for_each_value(documents, values, schema.pointers_slot,
                   [&](RankedDocument& document, std::string_view value) {
                       for (const Region& stored : RegionList(value).regions()) {
                           for (const Example& example : query.examples) {
                               for (const Descriptor& region : example.regions) {
                                   if (keep_least(document.parts.region,
                                                  distance.between_regions(region, stored.descriptor))) {
                                       document.region = stored.box;
                                   }
                               }
                           }
                       }
                   });
    to_similarities(documents, &ScoreParts::picture);
    to_similarities(documents, &ScoreParts::region);
}

}  // namespace fovea
