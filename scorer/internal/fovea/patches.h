#pragma once

#include <array>

#include "fovea/affine.h"
#include "fovea/local_features.h"

/// A patch is the image of the square from -1 to 1 under an affine map, read as 12 x 12 samples. Its pattern
/// is 64 of the lowest frequencies of their cosine transform. Only their signs are stored, so brightness and
/// contrast do not matter.
namespace fovea {

/// As far as the samples reach.
constexpr Box patch_square{-0.92F, -0.92F, 0.92F, 0.92F};

Affine turned_patch(Point centre, float half_side, float angle, bool is_mirrored);

/// A feature's patch, in a picture whose frame starts at 0, 0.
Affine patch_of(const LocalFeature& feature, const Box& frame);
/// The feature, without signs, whose patch is nearest to this one.
LocalFeature feature_at(const Affine& patch, const Box& frame);

/// A grey picture at sizes that halve. Pixel (x, y) of a level lies on pixel (2x, 2y) of the one before.
struct Pyramid {
    struct Level {
        int width = 0, height = 0;  ///< At least 2.
        std::vector<std::uint8_t> pixels;
    };
    Box frame;  ///< What it shows, in pixels of the original image. Patches are in those too.
    std::vector<Level> levels;

    /// The size of a pixel of the first level.
    Point pixel() const { return {frame.width() / levels[0].width, frame.height() / levels[0].height}; }
};

/// In grey levels, scaled so that in ordinary pictures each frequency has about the same spread.
using Pattern = std::array<float, 64>;

Pattern pattern_of(const Pyramid& pyramid, const Affine& patch);
/// The lightest sample less the darkest.
float contrast_of(const Pyramid& pyramid, const Affine& patch);

std::uint64_t signs_of(const Pattern& pattern);
float mean_magnitude(const Pattern& pattern);
/// Without the frequencies that run along the patch's sides, which is all that rules, boxes and axes give.
Pattern without_rules(Pattern pattern);
/// sum(sign * value) / sum(|value|): 1 for the same pattern, and about 0 for an unrelated or a blank one.
float agreement(const Pattern& pattern, std::uint64_t signs);

struct PosedPatch {
    Affine patch;
    Pattern pattern{};
    /// From 0 to 1. It is low if symmetry leaves the pose, or the signs of its word, to chance.
    float steadiness = 0;
};

/// Turns a patch so that it brightens along its first axis, and mirrors it so that its twist, the frequency
/// (1, 1), is positive. A turned or mirrored copy then has the same pattern.
PosedPatch posed_patch(const Pyramid& pyramid, Point centre, float half_side);

/// The signs of the lowest frequencies, by which an anchor is indexed.
constexpr int word_bits = 26;
constexpr std::uint32_t word_of(std::uint64_t signs) {
    return signs & ((1U << word_bits) - 1);
}
/// Its own word, and those that a copy has if some of the three weakest frequencies change sign.
std::array<std::uint32_t, 8> likely_words(const Pattern& pattern);

}  // namespace fovea
