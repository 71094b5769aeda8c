#include "rank/descriptor_signal.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fovea/error.h"
#include "storage/picture_list.h"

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

class DescriptorSignal final : public Signal {
  public:
    DescriptorSignal(const SignalContext& context, Compared compared)
        : examples_(context.query.examples),
          distance_(context.query.descriptor),
          compared_(compared),
          slot_(compared == Compared::pictures ? context.schema.pictures_slot
                                               : context.schema.pointers_slot) {}

    Xapian::valueno slot() const override { return slot_; }

    // Until rescale() has found the mean, the part is the distance itself.
    std::optional<SignalMatch> match(std::string_view value) const override {
        const std::vector<Region> stored = RegionList(value).regions();
        std::optional<SignalMatch> closest =
            compared_ == Compared::pictures ? closest_picture(stored) : closest_region(stored);
        if (closest && mean_) closest->part = relative(closest->part, *mean_);
        return closest;
    }

    void rescale(std::span<std::optional<float>> parts) override {
        double sum = 0;
        size_t count = 0;
        for (const std::optional<float>& distance : parts) {
            sum += distance.value_or(0);
            count += distance ? 1 : 0;
        }
        const double mean = mean_.emplace(count > 0 ? sum / count : 0);
        for (std::optional<float>& part : parts) {
            if (part) part = relative(*part, mean);
        }
    }

  private:
    static float relative(float distance, double mean) {
        return distance_to_similarity(mean > 0 ? distance / mean : 0);
    }

    std::optional<SignalMatch> closest_picture(const std::vector<Region>& stored) const {
        std::vector<Descriptor> characteristic;
        for (const Region& region : stored) {
            if (region.level == characteristic_region) characteristic.push_back(region.descriptor);
        }
        std::optional<SignalMatch> closest;
        for (size_t i = 0; i < stored.size() && stored[i].level == whole_or_panel; ++i) {
            for (const Example& example : examples_) {
                if (example.whole.signature.model != stored[i].descriptor.signature.model) continue;
                const float apart = distance_.between_pictures(example, stored[i].descriptor, characteristic);
                if (!closest || apart < closest->part)
                    closest = {apart, {}, i > 0 ? std::optional(stored[i].box) : std::nullopt};
            }
        }
        return closest;
    }

    std::optional<SignalMatch> closest_region(const std::vector<Region>& stored) const {
        std::optional<SignalMatch> closest;
        for (const Region& pointed : stored) {
            for (const Example& example : examples_) {
                for (const Descriptor& region : example.chosen_regions()) {
                    if (region.signature.model != pointed.descriptor.signature.model) continue;
                    const float apart = distance_.between_regions(region, pointed.descriptor);
                    if (!closest || apart < closest->part) closest = {apart, pointed.box, {}, true};
                }
            }
        }
        return closest;
    }

    std::vector<Example> examples_;
    NamedDistance distance_;
    Compared compared_;
    Xapian::valueno slot_;
    std::optional<double> mean_;
};

}  // namespace

std::unique_ptr<Signal> descriptor_signal(const SignalContext& context, Compared compared) {
    if (!context.query.counterexamples.empty())
        throw RequestError("counterexamples work only with the default descriptor");
    return std::make_unique<DescriptorSignal>(context, compared);
}

}  // namespace fovea
