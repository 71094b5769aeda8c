#include "copies/placement.h"

#include <bit>

namespace fovea {
namespace {

/// A feature's patch in the figure, and a like one in the picture.
struct Pairing {
    Affine stored, found;
};

float distance_between(Point a, Point b) {
    return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

std::vector<Pairing> pair_anchors(const SoughtPicture& picture, const Analysis& figure) {
    constexpr int most_other_signs = 16;
    constexpr int most_for_an_anchor = 4;  // More come only from patterns that repeat.
    std::vector<Pairing> pairings;
    for (const LocalFeature& anchor : figure.features.anchors) {
        int kept = 0;
        for (const auto& entry : std::ranges::equal_range(picture.words, word_of(anchor.signs), {},
                                                          &SoughtPicture::BlobWord::word)) {
            const SoughtPicture::Blob& blob = picture.blobs[entry.blob];
            if (std::popcount(blob.signs ^ anchor.signs) <= most_other_signs && ++kept <= most_for_an_anchor)
                pairings.push_back({patch_of(anchor, figure.frame()), blob.patch});
        }
    }
    return pairings;
}

// The pairings that `map` explains. `drift` is its relative error, which grows with the distance from `seed`.
std::vector<Pairing> explained_by(const Affine& map, Point seed, float drift,
                                  std::span<const Pairing> pairings) {
    std::vector<Pairing> explained;
    for (const Pairing& pairing : pairings) {
        const Affine expected = map(pairing.stored);
        const float half_side = pairing.found.scale();
        if (distance_between(expected.origin, pairing.found.origin) <
                0.2F * half_side + drift * distance_between(seed, expected.origin) &&
            distance_between(expected.across, pairing.found.across) < 0.5F * half_side &&
            distance_between(expected.down, pairing.found.down) < 0.5F * half_side)
            explained.push_back(pairing);
    }
    return explained;
}

// Least squares over the centres, with small patches counting most since they are placed best. The patches'
// axes count a little, which settles what the centres leave open when they lie in a line.
Affine fitted_map(std::span<const Pairing> pairings) {
    constexpr float axis_weight = 0.1F;
    Point from, to;
    float total = 0;
    for (const auto& [stored, found] : pairings) {
        const float weight = 1 / std::abs(stored.determinant());
        from = {from.x + weight * stored.origin.x, from.y + weight * stored.origin.y};
        to = {to.x + weight * found.origin.x, to.y + weight * found.origin.y};
        total += weight;
    }
    from = {from.x / total, from.y / total};
    to = {to.x / total, to.y / total};

    Affine spread{{}, {}, {}}, joint{{}, {}, {}};  // The sums of a a' and of b a'.
    const auto add = [&](Point a, Point b, float weight) {
        for (auto [sum, p] : {std::pair(&spread, a), std::pair(&joint, b)}) {
            sum->across = {sum->across.x + weight * p.x * a.x, sum->across.y + weight * p.y * a.x};
            sum->down = {sum->down.x + weight * p.x * a.y, sum->down.y + weight * p.y * a.y};
        }
    };
    for (const auto& [stored, found] : pairings) {
        const float weight = 1 / std::abs(stored.determinant());
        add({stored.origin.x - from.x, stored.origin.y - from.y},
            {found.origin.x - to.x, found.origin.y - to.y}, weight);
        add(stored.across, found.across, weight * axis_weight);
        add(stored.down, found.down, weight * axis_weight);
    }
    return Affine{to}(joint(spread.inverse()))(Affine{{-from.x, -from.y}});
}

// The map that the most pairings agree on. They are taken out of the list.
std::optional<Affine> take_best_map(std::vector<Pairing>& pairings) {
    constexpr size_t fewest = 2;
    std::vector<Pairing> best;
    for (const Pairing& seed : pairings) {
        std::vector<Pairing> explained =
            explained_by(seed.found(seed.stored.inverse()), seed.found.origin, 0.12F, pairings);
        if (explained.size() > best.size()) best = std::move(explained);
        if (best.size() > pairings.size() / 2) break;
    }
    if (best.size() < fewest) return {};
    Affine map = fitted_map(best);
    for (const float drift : {0.03F, 0.F}) {
        std::vector<Pairing> explained = explained_by(map, best[0].found.origin, drift, pairings);
        if (explained.size() < fewest) break;
        best = std::move(explained);
        map = fitted_map(best);
    }
    std::erase_if(pairings, [&](const Pairing& pairing) {
        return std::ranges::any_of(best, [&](const Pairing& used) {
            return used.stored.origin == pairing.stored.origin && used.found.origin == pairing.found.origin;
        });
    });
    return map;
}

// Slides some of the features that roughly fit to where they fit best.
std::vector<Pairing> slide_features(const Affine& map, const Pyramid& pyramid,
                                    std::span<const LocalFeature> features, const Box& frame) {
    constexpr float step = 0.12F, rough_fit = 0.5F;
    constexpr size_t enough = 24;
    std::vector<Pairing> slid;
    for (const LocalFeature& feature : features) {
        const Affine stored = patch_of(feature, frame), expected = map(stored);
        if (!pyramid.frame.holds(expected(patch_square))) continue;
        const auto fit_at = [&](float x, float y) {
            return agreement(pattern_of(pyramid, expected(Affine{{x, y}})), feature.signs);
        };
        const float fit = fit_at(0, 0);
        if (fit < rough_fit) continue;
        // The top of the parabola through three fits.
        const auto best_shift = [&](float before, float after) {
            return step *
                   std::clamp((after - before) / std::max(0.1F, 2 * (2 * fit - before - after)), -1.5F, 1.5F);
        };
        const Point shift{best_shift(fit_at(-step, 0), fit_at(step, 0)),
                          best_shift(fit_at(0, -step), fit_at(0, step))};
        slid.push_back({stored, expected(Affine{shift})});
        if (slid.size() == enough) break;
    }
    return slid;
}

// Blobs place a figure too roughly for its witnesses, so the map is fitted again, from coarse features to
// fine.
std::optional<Affine> sharpened(Affine map, const Pyramid& pyramid, const Analysis& figure) {
    constexpr size_t fewest = 3;
    const std::span<const LocalFeature> anchors = figure.features.anchors;
    std::vector<Pairing> by_anchors = slide_features(map, pyramid, anchors, figure.frame());
    if (by_anchors.size() < fewest) return {};
    map = fitted_map(by_anchors);
    std::ranges::copy(slide_features(map, pyramid, anchors.subspan(anchors.size() / 3), figure.frame()),
                      std::back_inserter(by_anchors));
    map = fitted_map(by_anchors);
    for (int round = 0; round < 3; ++round) {
        std::vector<Pairing> all = slide_features(map, pyramid, figure.features.witnesses, figure.frame());
        all.insert(all.end(), by_anchors.begin(), by_anchors.end());
        map = fitted_map(all);
    }
    return map;
}

}  // namespace

std::vector<Affine> place_figure(const SoughtPicture& picture, const Analysis& figure) {
    constexpr int most_maps = 4;
    std::vector<Pairing> pairings = pair_anchors(picture, figure);
    std::vector<Affine> maps;
    for (int tried = 0; tried < most_maps; ++tried) {
        const std::optional<Affine> map = take_best_map(pairings);
        if (!map) break;
        if (const std::optional<Affine> sharp = sharpened(*map, picture.pyramid, figure))
            maps.push_back(*sharp);
    }
    return maps;
}

}  // namespace fovea
