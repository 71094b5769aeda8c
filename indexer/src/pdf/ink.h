#pragma once

#include "fovea/pdf_file.h"
#include "pdf/sheet.h"

// What only the pixels can tell.

namespace fovea::pdf {

/// Replaces the one image of a scanned sheet by the ink that is not text.
void trace_scan(Sheet& sheet, File& file);

/// A figure's box without the white margins of its image. Decoding is slow, so this looks only at an image as
/// wide as the page's text, which is how typesetters and word processors pad a narrow figure.
Box without_margins(const Box& figure, const Sheet& sheet, File& file);

}  // namespace fovea::pdf
