#pragma once

#include "fovea/analysis.h"
#include "fovea/patches.h"

namespace fovea {

struct SoughtPicture {
    SoughtPicture(Pyramid pyramid, std::span<const PosedPatch> posed);

    struct Blob {
        Affine patch;
        std::uint64_t signs = 0;
    };
    struct BlobWord {
        std::uint32_t word = 0, blob = 0;
    };
    Pyramid pyramid;
    std::vector<Blob> blobs;
    std::vector<BlobWord> words;  ///< The likely words of every blob, in order.
    float grain = 1;  ///< The size of the pixels that it was made from, in those of the original image.
    /// Where the user pointed. A copy elsewhere in the picture is not the one asked for.
    std::optional<Point> focus;
};

/// Anchors that share a word with a blob propose where the figure lies in the picture. Every stored feature
/// is then read from the picture at its predicted place. The figure, or else a panel, is a source if nearly
/// all of its features agree and its blank parts are blank. Shared axes, boxes or lettering round other data
/// are therefore not enough.
std::optional<SourceMatch> find_copy(const SoughtPicture& picture, const Analysis& figure);

}  // namespace fovea
