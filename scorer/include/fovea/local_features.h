#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "fovea/geometry.h"

namespace fovea {

/// A small square of a picture, and the signs of its pattern.
struct LocalFeature {
    std::uint16_t x = 0, y = 0;  ///< Its centre, in 65,536ths of the picture's width and height.
    std::uint8_t size = 0;       ///< Its half side is the picture's diagonal times 2^(-size / 24).
    std::uint8_t turn = 0;       ///< Its angle in 128ths of a circle, plus 128 if it is mirrored.
    std::uint64_t signs = 0;

    bool operator==(const LocalFeature&) const = default;
};

/// What a copy of a figure, or of a part of one, is known by.
struct LocalFeatures {
    static constexpr int grid_side = 32;

    std::vector<LocalFeature> anchors;    ///< Blobs that place a copy, the coarsest first.
    std::vector<LocalFeature> witnesses;  ///< Fine detail, which a copy must share once it is placed.
    /// Bit x of row y is set if that cell of a grid over the picture is plain.
    std::array<std::uint32_t, grid_side> blank{};

    bool operator==(const LocalFeatures&) const = default;
};

/// An example picture, made ready for a search for its source.
struct SoughtPicture;

/// A part of a figure that an example picture is verified to show too.
struct SourceMatch {
    Box in_figure, in_example;
    bool is_mirrored = false;
    float strength = 0;  ///< From 0 to 1: how closely the two agree, and how much of the example that covers.
    unsigned example = 0;  ///< Its place among the query's examples.
};

}  // namespace fovea
