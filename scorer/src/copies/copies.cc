#include "fovea/copies.h"

#include "copies/placement.h"

namespace fovea {
namespace {

constexpr float least_agreement = 0.6F;

/// A stored feature that falls within the picture, and how well the picture agrees with it.
struct Testimony {
    Box extent;  // In the figure.
    float agreement;
    bool dissents;
};

/// One placement of a figure in a picture.
class CopyTrial {
  public:
    CopyTrial(const SoughtPicture& picture, const Analysis& figure, const Affine& map)
        : picture_(picture), pyramid_(picture.pyramid), figure_(figure), map_(map) {
        for (const LocalFeature& anchor : figure.features.anchors) hear_anchor(anchor);
        for (const LocalFeature& witness : figure.features.witnesses) hear_witness(witness);
    }

    /// The whole figure, or else all the panels that are copied.
    std::optional<SourceMatch> verdict() const {
        std::optional<SourceMatch> match = try_part(figure_.frame());
        if (!match && figure_.panels.size() > 1) {
            for (const Panel& panel : figure_.panels) {
                const std::optional<SourceMatch> one = try_part(panel.box);
                if (!one) continue;
                match = !match ? one
                               : SourceMatch{hull(match->in_figure, one->in_figure),
                                             hull(match->in_example, one->in_example), one->is_mirrored,
                                             std::max(match->strength, one->strength)};
            }
        }
        if (match) match->strength *= 0.8F + 0.2F * match->in_example.area() / pyramid_.frame.area();
        return match;
    }

  private:
    bool shows(const Affine& patch) const {
        constexpr float smallest_half_side = 4.5F;  // In pixels. Below it, the finer frequencies are lost.
        return patch.scale() >= smallest_half_side * picture_.grain &&
               pyramid_.frame.holds(patch(patch_square));
    }

    void hear_anchor(const LocalFeature& anchor) {
        const Affine stored = patch_of(anchor, figure_.frame()), expected = map_(stored);
        if (!shows(expected)) return;
        const float agreed = agreement(pattern_of(pyramid_, expected), anchor.signs);
        heard_.push_back({stored(patch_square), agreed, agreed < least_agreement});
    }

    void hear_witness(const LocalFeature& witness) {
        constexpr float faintest_detail = 2, plain = 8;
        const Affine stored = patch_of(witness, figure_.frame()), expected = map_(stored);
        if (!shows(expected)) return;
        const Pattern detail = without_rules(pattern_of(pyramid_, expected));
        const float agreed = agreement(detail, witness.signs);
        const bool dissents = agreed < least_agreement;
        // Blur and compression take faint detail from a true copy, but do not leave the place plain.
        if (dissents && mean_magnitude(detail) < faintest_detail && contrast_of(pyramid_, expected) > plain)
            return;
        heard_.push_back({stored(patch_square), agreed, dissents});
    }

    // The cells that are blank in that part of the figure and marked in the picture, over the part's other
    // cells.
    float stray_share(const Box& part) const {
        constexpr int side = LocalFeatures::grid_side;
        constexpr float mark = 40;
        const Point size{static_cast<float>(figure_.width) / side, static_cast<float>(figure_.height) / side};
        int inked = 0, strays = 0;
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const Affine cell{
                    {(x + 0.5F) * size.x, (y + 0.5F) * size.y}, {0.4F * size.x, 0}, {0, 0.4F * size.y}};
                if (!part.holds(cell(patch_square)) || !pyramid_.frame.holds(map_(cell)(patch_square)))
                    continue;
                if ((figure_.features.blank[y] >> x & 1) == 0)
                    ++inked;
                else if (contrast_of(pyramid_, map_(cell)) > mark)
                    ++strays;
            }
        }
        return static_cast<float>(strays) / std::max(inked, 1);
    }

    // Its strength is the mean agreement.
    std::optional<SourceMatch> try_part(const Box& part) const {
        constexpr int fewest_features = 10;
        constexpr float most_dissent = 0.06F;
        const Box expected = map_(part), shown = intersection(expected, pyramid_.frame);
        // Two pictures that only meet at their edges share no more than a label or an axis.
        if (shown.area() < 0.5F * std::min(expected.area(), pyramid_.frame.area())) return {};
        if (picture_.focus && !shown.contains(*picture_.focus)) return {};
        int count = 0, dissent = 0;
        float sum = 0;
        for (const Testimony& testimony : heard_) {
            if (!part.holds(testimony.extent)) continue;
            ++count;
            sum += testimony.agreement;
            dissent += testimony.dissents ? 1 : 0;
        }
        if (count < fewest_features) return {};
        const float room = most_dissent - static_cast<float>(dissent) / count;
        if (room < 0 || stray_share(part) > room) return {};
        return SourceMatch{intersection(map_.inverse()(shown), part), shown, map_.determinant() < 0,
                           sum / count};
    }

    const SoughtPicture& picture_;
    const Pyramid& pyramid_;
    const Analysis& figure_;
    Affine map_;
    std::vector<Testimony> heard_;
};

}  // namespace

SoughtPicture::SoughtPicture(Pyramid pyramid, std::span<const PosedPatch> posed)
    : pyramid(std::move(pyramid)) {
    for (const PosedPatch& blob : posed) {
        for (const std::uint32_t word : likely_words(blob.pattern))
            words.push_back({word, static_cast<std::uint32_t>(blobs.size())});
        blobs.push_back({blob.patch, signs_of(blob.pattern)});
    }
    std::ranges::stable_sort(words, {}, &BlobWord::word);
}

std::optional<SourceMatch> find_copy(const SoughtPicture& picture, const Analysis& figure) {
    std::optional<SourceMatch> best;
    for (const Affine& map : place_figure(picture, figure)) {
        const std::optional<SourceMatch> match = CopyTrial(picture, figure, map).verdict();
        if (match && (!best || match->strength > best->strength)) best = match;
    }
    return best;
}

}  // namespace fovea
