#pragma once

#include <string_view>

#include "fovea/drawn_picture.h"
#include "fovea/figure.h"

namespace fovea::pdf {

struct PrintedFigure {
    std::string key;  ///< As in Label.
    std::string label, caption;
    std::vector<std::string> mentions;
    PdfPlace place;  ///< Its box is all 0 if only the caption was found.
    bool is_supplementary = false;
};

struct Contents {
    Figure shared;  ///< The fields that all its figures have.
    std::string copyright;
    std::vector<PrintedFigure> figures;
    /// It is one page of graphics, without a caption or prose: a figure's own file.
    bool is_graphic = false;
    std::uint64_t hash = 0;  ///< Of the file.
};

enum class Extent { whole, first_pages };

/// In a process of its own, within the limits. Throws Error for a PDF that is damaged, encrypted, over a
/// limit, or without text.
Contents read_pdf(std::string_view bytes, Extent extent = Extent::whole);

/// The same, in this process and without the limits on time and memory.
Contents contents_of(std::string_view bytes, Extent extent);

}  // namespace fovea::pdf
