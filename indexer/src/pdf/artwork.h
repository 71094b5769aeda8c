#pragma once

#include "fovea/pdf_file.h"
#include "pdf/captions.h"

namespace fovea::pdf {

/// Marks that touch, or a loose row.
struct Piece {
    Box box;
    Row* row = nullptr;
    bool is_rules = false;    ///< Level rules only, or upright ones only.
    bool has_picture = false;  ///< An image, a curve or a slanted line.
};

/// What on a sheet may be part of a figure, and what no figure may take in.
struct Artwork {
    std::vector<Piece> pieces;
    std::vector<Box> barriers;  ///< Prose, captions and tables.
};

/// Leaves out tables, backgrounds, and the frames that hold a figure together with its caption.
Artwork artwork_of(Sheet& sheet, std::span<const Caption> captions, const BodyType& body);

/// Replaces the one image of a scanned sheet by the ink that is not text.
void trace_scan(Sheet& sheet, File& file);

}  // namespace fovea::pdf
