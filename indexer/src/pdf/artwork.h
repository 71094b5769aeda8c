#pragma once

#include "pdf/captions.h"

namespace fovea::pdf {

/// Marks that touch, or a loose row.
struct Piece {
    Box box;
    Row* row = nullptr;
    bool is_rules = false;     ///< Level rules only, or upright ones only.
    bool has_picture = false;  ///< An image, a curve or a slanted line.
};

std::vector<Piece> pieces_of(const std::vector<Mark>& marks);

/// What on a sheet may be part of a figure, and what no figure may take in.
struct Artwork {
    std::vector<Piece> pieces;
    std::vector<Box> barriers;  ///< Prose, captions and tables.
};

/// Leaves out tables, backgrounds, and the frames that hold a figure together with its caption.
Artwork artwork_of(Sheet& sheet, std::span<const Caption> captions, const BodyType& body);

}  // namespace fovea::pdf
