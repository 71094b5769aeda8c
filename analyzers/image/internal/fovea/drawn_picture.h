#pragma once

#include <array>
#include <string>
#include <string_view>

namespace fovea {

struct PdfPlace {
    unsigned page = 1;            ///< From 1.
    std::array<double, 4> box{};  ///< x0, y0, x1, y1, in points. All 0 for the whole page.
    unsigned turns = 0;           ///< The quarter turns clockwise at which the figure is printed.

    bool operator==(const PdfPlace&) const = default;
};

// These draw in a process of their own, within the limits. The PNG carries the words that were set as text,
// for the analysis to use. They throw Error.

/// That part of a PDF, upright.
std::string draw_pdf_place(std::string_view pdf, const PdfPlace& place);

/// An SVG, or what is printed on the first page of a PDF.
std::string draw_graphic(std::string_view bytes);

/// Whether the bytes are those of an SVG or a PDF.
bool needs_drawing(std::string_view bytes);

}  // namespace fovea
