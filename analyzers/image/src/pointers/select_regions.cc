#include "pointers/select_regions.h"

#include "descriptors/describe_region.h"
#include "embedded/region_proposer_net.h"
#include "embedded/region_ranking_txt.h"
#include "fovea/pointer_square.h"
#include "fovea/tokens.h"

namespace fovea {
namespace {

/// The part of `box` in `frame`, moved inside if need be, so that it is never empty.
Box confined(const Box& box, const Box& frame) {
    const float width = std::min(4.F, frame.width()), height = std::min(4.F, frame.height());
    const float x0 = std::clamp(box.x0, frame.x0, frame.x1 - width),
                y0 = std::clamp(box.y0, frame.y0, frame.y1 - height);
    return {x0, y0, std::clamp(box.x1, std::min(x0 + width, frame.x1), frame.x1),
            std::clamp(box.y1, std::min(y0 + height, frame.y1), frame.y1)};
}

/// Ramps from 0 to 1 around the intersection over union that counts as general (0.1) and as specific (0.4).
float general_success(float intersection_over_union) {
    return std::clamp((intersection_over_union - 0.03F) / 0.14F, 0.F, 1.F);
}
float specific_success(float intersection_over_union) {
    return std::clamp((intersection_over_union - 0.25F) / 0.3F, 0.F, 1.F);
}

float log_odds(float probability) {
    return std::log((0.02F + 0.96F * probability) / (0.98F - 0.96F * probability));
}

/// How far `point` is from the centre of the ellipse in `box`, where its rim is at 1.
float radius_in(const Box& box, cv::Point2f point) {
    const cv::Point2f offset = point - to_cv(box.centre());
    return 2 * length_of({offset.x / box.width(), offset.y / box.height()});
}

/// Near 1 when a pointer ends at the box's rim and heads for its middle, or an asterisk lies in the middle.
float aims_at(const Aim& aim, const Box& box) {
    const float radius = radius_in(box, aim.tip);
    if (aim.heading == cv::Point2f()) return std::exp(-2 * radius * radius);
    const cv::Point2f ahead = to_cv(box.centre()) - aim.tip;
    return std::exp(-3 * (radius - 1) * (radius - 1)) *
           std::max(0.F, aim.heading.dot(ahead) / (length_of(ahead) + 1e-3F));
}

/// 1 if the phrase names something that is usually large in its picture, -1 if something small.
float size_hint(std::string_view phrase) {
    constexpr std::string_view large =
        " mass tumor cyst collection effusion hematoma abscess aneurysm pseudoaneurysm hernia consolidation "
        "liver kidney spleen bladder stomach uterus ventricle atrium large huge giant massive extensive "
        "dilated enlarged ";
    constexpr std::string_view small =
        " nodule node stone calculus calcification focus foci spot stenosis occlusion fracture tip nerve "
        "artery vein duct branch origin small tiny punctate focal ";
    float hint = 0;
    for (const Token& token : tokenize(phrase)) {
        const std::string word = ' ' + token.singular + ' ';
        hint += float(large.find(word) != std::string_view::npos) -
                float(small.find(word) != std::string_view::npos);
    }
    return std::clamp(hint, -1.F, 1.F);
}

/// A segment near the tip, with three measures of how well it stands out as an object.
struct Blob {
    Box box;
    float persistence, contrast, closure;
};

std::vector<Blob> blobs_near(const Hierarchy& hierarchy, const Aim& aim) {
    std::vector<Blob> blobs;
    for (int i = 0; i < hierarchy.root(); ++i) {
        const Segment& segment = hierarchy.segments[i];
        const Box box = hierarchy.box_of(i);
        if (aims_at(aim, box) < 0.15F || box.area() > 0.4F * hierarchy.frame.area()) continue;
        const float rise =
            std::log((hierarchy.segments[segment.parent].strength + 0.02F) / (segment.strength + 0.02F));
        const float roundness = float(16 * segment.moments.area / std::pow(segment.perimeter + 1, 2));
        blobs.push_back({box, std::min(rise, 2.F), std::sqrt(segment.contrast), std::min(roundness, 1.F)});
    }
    return blobs;
}

/// Kim et al.'s baseline: of the regions at two levels, the one whose centroid is nearest to the square's.
Box nearest_centroid(const Hierarchy& hierarchy, Point middle) {
    // Their two levels had 69 regions a figure.
    std::vector<int> segments = hierarchy.cut(14);
    std::ranges::copy(hierarchy.cut(55), std::back_inserter(segments));
    return hierarchy.box_of(std::ranges::min(segments, {}, [&](int segment) {
        return length_of(to_cv(hierarchy.to_pixels(hierarchy.segments[segment].moments.centroid())) -
                         to_cv(middle));
    }));
}

}  // namespace

const RegionModels& RegionModels::shipped() {
    static const RegionModels models{Network::parse(embedded::region_proposer_net()),
                                     Logistic::parse(embedded::region_ranking_txt())};
    return models;
}

std::string RegionModels::shipped_digest() {
    return std::string(embedded::region_proposer_net_digest()) += embedded::region_ranking_txt_digest();
}

float region_worth(float intersection_over_union) {
    return 0.85F * general_success(intersection_over_union) +
           0.15F * specific_success(intersection_over_union);
}

std::vector<RegionOption> region_options(const std::vector<Proposal>& proposals, const Hierarchy& hierarchy,
                                         const std::vector<Aim>& aims, int index, std::string_view phrase) {
    const Aim& aim = aims[index];
    const Box frame = to_box(hierarchy.frame);
    const std::vector<Blob> blobs = blobs_near(hierarchy, aim);
    const float hint = size_hint(phrase);
    std::vector<RegionOption> options;
    const auto add = [&](const Box& wanted, bool is_segment, bool is_blend) {
        const Box box = confined(wanted, frame);
        float general = 0, specific = 0, agreement = 0, converging = 0;
        for (const Proposal& proposal : proposals) {
            general += proposal.probability * general_success(overlap(proposal.box, box));
            specific += proposal.probability * specific_success(overlap(proposal.box, box));
            agreement += proposal.probability * overlap(proposal.box, box);
        }
        // For each of the three measures, the maximum over the segments of measure * overlap(segment, box)^2.
        cv::Vec3f support;
        for (const Blob& blob : blobs) {
            const float likeness = std::pow(overlap(blob.box, box), 2.F);
            const cv::Vec3f qualities(blob.persistence, blob.contrast, blob.closure);
            for (int i = 0; i < 3; ++i) support[i] = std::max(support[i], likeness * qualities[i]);
        }
        for (const Aim& other : aims) {
            if (&other != &aim) converging += aims_at(other, box) * (1 - other.heading.dot(aim.heading));
        }
        const float size =
            std::log(std::sqrt(box.area()) / (0.09F * std::max(frame.width(), frame.height())));
        options.push_back(
            {box,
             {1, log_odds(general), agreement, log_odds(specific), float(is_segment), float(is_blend),
              support[0], support[1], support[2], aims_at(aim, box), std::min(converging, 2.F), size,
              size * size, size * hint, std::abs(std::log(box.width() / box.height()))}});
    };
    for (size_t i = 0; i < proposals.size(); ++i) {
        add(proposals[i].box, false, false);
        if (i > 0) add(between(proposals[i - 1].box, proposals[i].box), false, false);
    }
    for (const Blob& blob : blobs) {
        add(blob.box, true, false);
        const Proposal& nearest = *std::ranges::max_element(
            proposals, {}, [&](const Proposal& proposal) { return overlap(proposal.box, blob.box); });
        add(between(blob.box, nearest.box), false, true);
    }
    return options;
}

const RegionOption& best_option(const Logistic& ranking, const std::vector<RegionOption>& options) {
    return *std::ranges::max_element(
        options, {}, [&](const RegionOption& option) { return ranking.logit(option.features); });
}

void select_regions(const cv::Mat& clean, float reduction, RegionSelector selector,
                    const std::function<const Hierarchy&(int panel)>& hierarchy_of, Overlays& overlays) {
    if (overlays.pointers.empty()) return;
    const std::vector<Aim> aims = aims_of(overlays);
    const Pyramid pyramid = make_pyramid(clean);
    for (int i = 0; i < std::ssize(aims); ++i) {
        Pointer& pointer = overlays.pointers[i];
        const Box square = square_ahead(pointer, reduction);
        if (selector == RegionSelector::square || selector == RegionSelector::kim) {
            pointer.roi.box = confined(square, {0, 0, float(clean.cols), float(clean.rows)});
        } else if (selector == RegionSelector::nearest_centroid) {
            pointer.roi.box = nearest_centroid(hierarchy_of(pointer.roi.panel), square.centre());
        } else {
            const RegionModels& models = RegionModels::shipped();
            const std::vector<Proposal> proposals = propose_regions(models.proposer, pyramid, aims, i);
            pointer.roi.box =
                best_option(models.ranking, region_options(proposals, hierarchy_of(pointer.roi.panel), aims,
                                                           i, pointer.phrase))
                    .box;
        }
    }
}

}  // namespace fovea
