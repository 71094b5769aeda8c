#include "fovea/patches.h"

#include <numbers>
#include <numeric>

namespace fovea {
namespace {

constexpr int patch_side = 12, patch_samples = patch_side * patch_side, patch_frequencies = 9;
constexpr float pi = std::numbers::pi_v<float>;
constexpr float sizes_per_octave = 24;

using PatchRow = std::array<float, patch_side>;
using PatchSamples = std::array<float, patch_samples>;

struct PatchBasis {
    struct Frequency {
        int across, down;
        float gain;
    };
    /// The lowest first, from the twist on. The pattern has those after the twist.
    std::vector<Frequency> frequencies;
    std::array<PatchRow, patch_side> cosines{};  // By sample, then frequency.
    PatchSamples x{}, y{};                       // Where each sample lies in the square.
    PatchSamples cone{};                         // Falls from the centre to 0 on the inscribed circle.

    PatchBasis() {
        for (int u = 0; u < patch_frequencies; ++u) {
            for (int i = 0; i < patch_side; ++i)
                cosines[i][u] = std::cos(pi * u * (i + 0.5F) / patch_side) * (u == 0 ? 1 : std::sqrt(2.F));
            for (int v = u < 2 ? 2 - u : 0; v < patch_frequencies; ++v)
                frequencies.push_back(
                    {u, v, std::pow(static_cast<float>(u * u + v * v), 0.6F) / patch_samples});
        }
        std::ranges::stable_sort(frequencies, {},
                                 [](const Frequency& f) { return f.across * f.across + f.down * f.down; });
        for (int row = 0, i = 0; row < patch_side; ++row) {
            for (int column = 0; column < patch_side; ++column, ++i) {
                x[i] = (2.F * column + 1) / patch_side - 1;
                y[i] = (2.F * row + 1) / patch_side - 1;
                cone[i] = std::max(0.F, 1 - std::hypot(x[i], y[i]));
            }
        }
    }
};

const PatchBasis& patch_basis() {
    static const PatchBasis basis;
    return basis;
}

// Bilinear, on the level whose pixels are about as far apart as the samples. The first and last loops are
// apart from the reading so that they are vectorised.
PatchSamples sample_patch(const Pyramid& pyramid, const Affine& patch) {
    const PatchBasis& basis = patch_basis();
    const Point pixel = pyramid.pixel();
    const float spacing = patch.scale() / pixel.x * 2 / patch_side;
    const int number = std::clamp<int>(std::ilogb(spacing * 1.25F), 0, std::ssize(pyramid.levels) - 1);
    const Pyramid::Level& level = pyramid.levels[number];
    const float shrink = 1.F / static_cast<float>(1 << number);
    const Affine to_level{
        {(-pyramid.frame.x0 / pixel.x - 0.5F) * shrink, (-pyramid.frame.y0 / pixel.y - 0.5F) * shrink},
        {shrink / pixel.x, 0},
        {0, shrink / pixel.y}};
    const Affine placed = to_level(patch);
    const int width = level.width;
    const float last_x = (width - 1) * 0.99999F, last_y = (level.height - 1) * 0.99999F;

    PatchSamples right, lower, samples;
    std::array<int, patch_samples> starts{};
    for (int i = 0; i < patch_samples; ++i) {
        const Point p = placed(Point{basis.x[i], basis.y[i]});
        // In this order of arguments, a NaN becomes 0.
        right[i] = std::min(last_x, std::max(0.F, p.x));
        lower[i] = std::min(last_y, std::max(0.F, p.y));
    }
    for (int i = 0; i < patch_samples; ++i) {
        const int left = static_cast<int>(right[i]), top = static_cast<int>(lower[i]);
        starts[i] = top * width + left;
        right[i] -= left;
        lower[i] -= top;
    }
    std::array<int, patch_samples> above{}, below{};  // Two pixels each.
    for (int i = 0; i < patch_samples; ++i) {
        const std::uint8_t *first = level.pixels.data() + starts[i], *second = first + width;
        above[i] = first[0] | first[1] << 8;
        below[i] = second[0] | second[1] << 8;
    }
    for (int i = 0; i < patch_samples; ++i) {
        const auto between = [&](int two) { return (two & 255) + right[i] * ((two >> 8) - (two & 255)); };
        samples[i] = between(above[i]) + lower[i] * (between(below[i]) - between(above[i]));
    }
    return samples;
}

// The twist, and then the pattern.
std::pair<float, Pattern> transform_patch(const PatchSamples& samples) {
    const PatchBasis& basis = patch_basis();
    std::array<PatchRow, patch_frequencies> spectrum{};
    for (int v = 0; v < patch_frequencies; ++v) {
        PatchRow columns{}, sums{};
        for (int y = 0; y < patch_side; ++y) {
#pragma GCC unroll 1
            for (int x = 0; x < patch_side; ++x)
                columns[x] += basis.cosines[y][v] * samples[y * patch_side + x];
        }
        for (int x = 0; x < patch_side; ++x) {
#pragma GCC unroll 1
            for (int u = 0; u < patch_side; ++u) sums[u] += columns[x] * basis.cosines[x][u];
        }
        spectrum[v] = sums;
    }
    const auto coefficient = [&](size_t i) {
        const auto& [u, v, gain] = basis.frequencies[i];
        return gain * spectrum[v][u];
    };
    Pattern pattern;
    for (size_t i = 0; i < pattern.size(); ++i) pattern[i] = coefficient(i + 1);
    return {coefficient(0), pattern};
}

}  // namespace

Affine turned_patch(Point centre, float half_side, float angle, bool is_mirrored) {
    const Point across{half_side * std::cos(angle), half_side * std::sin(angle)};
    return {centre, across, is_mirrored ? Point{across.y, -across.x} : Point{-across.y, across.x}};
}

Affine patch_of(const LocalFeature& feature, const Box& frame) {
    return turned_patch({feature.x * frame.x1 / 65536, feature.y * frame.y1 / 65536},
                        std::hypot(frame.x1, frame.y1) * std::exp2(-feature.size / sizes_per_octave),
                        feature.turn % 128 * pi / 64, feature.turn >= 128);
}

LocalFeature feature_at(const Affine& patch, const Box& frame) {
    const auto rounded = [](float value, long most) { return std::clamp(std::lround(value), 0L, most); };
    const long turn = std::lround(std::atan2(patch.across.y, patch.across.x) * 64 / pi) & 127;
    const float octaves = std::log2(std::hypot(frame.x1, frame.y1) / patch.scale());
    return {static_cast<std::uint16_t>(rounded(patch.origin.x / frame.x1 * 65536, 65535)),
            static_cast<std::uint16_t>(rounded(patch.origin.y / frame.y1 * 65536, 65535)),
            static_cast<std::uint8_t>(rounded(octaves * sizes_per_octave, 255)),
            static_cast<std::uint8_t>(turn + (patch.determinant() < 0 ? 128 : 0))};
}

Pattern pattern_of(const Pyramid& pyramid, const Affine& patch) {
    return transform_patch(sample_patch(pyramid, patch)).second;
}

float contrast_of(const Pyramid& pyramid, const Affine& patch) {
    const auto [darkest, lightest] = std::ranges::minmax(sample_patch(pyramid, patch));
    return lightest - darkest;
}

std::uint64_t signs_of(const Pattern& pattern) {
    std::uint64_t signs = 0;
    for (size_t i = 0; i < pattern.size(); ++i) signs |= std::uint64_t{pattern[i] > 0} << i;
    return signs;
}

float mean_magnitude(const Pattern& pattern) {
    float sum = 0;
    for (const float value : pattern) sum += std::abs(value);
    return sum / pattern.size();
}

Pattern without_rules(Pattern pattern) {
    const PatchBasis& basis = patch_basis();
    for (size_t i = 0; i < pattern.size(); ++i) {
        if (basis.frequencies[i + 1].across * basis.frequencies[i + 1].down == 0) pattern[i] = 0;
    }
    return pattern;
}

float agreement(const Pattern& pattern, std::uint64_t signs) {
    constexpr float noise = 0.05F;
    float sum = 0;
    for (size_t i = 0; i < pattern.size(); ++i)
        sum += pattern[i] * (static_cast<int>(signs >> i & 1) * 2 - 1);
    return sum / pattern.size() / (mean_magnitude(pattern) + noise);
}

PosedPatch posed_patch(const Pyramid& pyramid, Point centre, float half_side) {
    // In typical magnitudes: a slope, a twist and a frequency of this size are beyond doubt.
    constexpr float firm_slope = 20, firm_twist = 0.5F, firm_sign = 0.6F;
    const PatchBasis& basis = patch_basis();
    const PatchSamples upright = sample_patch(pyramid, {centre, {half_side, 0}, {0, half_side}});
    Point slope;
    for (int i = 0; i < patch_samples; ++i) {
        slope.x += basis.cone[i] * upright[i] * basis.x[i];
        slope.y += basis.cone[i] * upright[i] * basis.y[i];
    }
    Affine patch = turned_patch(centre, half_side, std::atan2(slope.y, slope.x), false);
    auto [twist, pattern] = transform_patch(sample_patch(pyramid, patch));
    if (twist < 0) {
        patch.down = {-patch.down.x, -patch.down.y};
        for (size_t i = 0; i < pattern.size(); ++i) pattern[i] *= 1 - basis.frequencies[i + 1].down % 2 * 2;
    }
    const float typical = mean_magnitude(pattern) + 1e-3F;
    const float pose = std::min(
        {1.F, std::hypot(slope.x, slope.y) / typical / firm_slope, std::abs(twist) / typical / firm_twist});
    float margin = 0;
    for (int i = 0; i < word_bits; ++i) margin += std::min(std::abs(pattern[i]), firm_sign * typical);
    margin /= word_bits * firm_sign * typical;
    return {patch, pattern, margin * margin * margin * std::sqrt(pose)};
}

std::array<std::uint32_t, 8> likely_words(const Pattern& pattern) {
    constexpr int doubtful = 3;
    std::array<int, word_bits> order{};
    std::iota(order.begin(), order.end(), 0);
    std::ranges::partial_sort(order, order.begin() + doubtful, {},
                              [&](int i) { return std::abs(pattern[i]); });
    std::array<std::uint32_t, 1 << doubtful> words{word_of(signs_of(pattern))};
    for (int i = 0; i < doubtful; ++i) {
        for (int k = 0; k < 1 << i; ++k) words[(1 << i) + k] = words[k] ^ 1U << order[i];
    }
    return words;
}

}  // namespace fovea
