#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fovea/geometry.h"

// What is printed on a page of a PDF. Lengths are points, from the top left of the page as it is shown.

namespace fovea::pdf {

/// A word, or the part of one that is in one font and on one baseline.
struct Span {
    std::string text;
    Box box;
    float size = 0;
    int family = 0;  ///< Equal, within a document, for the fonts of one typeface.
    bool is_bold = false, is_italic = false;
    bool follows_space = false;
    bool is_raised = false;
};

/// Text runs rightwards after 0 quarter turns clockwise, downwards after 1, and upwards after 3.
constexpr int slanted = 4;

struct Line {
    std::vector<Span> spans;
    Box box;         ///< As high as its main type, whatever is raised or lowered.
    float size = 0;  ///< Of most of its characters.
    int turns = 0;
};

/// Something drawn that is not text.
struct Mark {
    enum class Kind : std::uint8_t {
        rule,       ///< A thin, level or upright line.
        rectangle,  ///< Level and upright sides only, filled or not.
        shape,
        image,
    };
    Box box;
    Kind kind = Kind::shape;
    float pixels_per_point = 0;  ///< Of an image.
};

/// Without what is white, clipped away or painted over.
struct Page {
    float width = 0, height = 0;
    std::vector<Line> lines;  ///< In the order in which they are drawn.
    std::vector<Mark> marks;
    std::string hidden_text;  ///< The rest. A typesetter's notes may give the DOI.
    /// It is one image, and its text is invisible: what OCR has read in that image.
    bool is_scan = false;
};

inline Box padded(const Box& box, float margin) {
    return {box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin};
}
/// The length that two boxes share from left to right. It is negative for the gap between them.
inline float shared_width(const Box& a, const Box& b) {
    return std::min(a.x1, b.x1) - std::max(a.x0, b.x0);
}
inline float shared_height(const Box& a, const Box& b) {
    return std::min(a.y1, b.y1) - std::max(a.y0, b.y0);
}
/// Negative if they overlap.
inline float gap_between(const Box& a, const Box& b) {
    return -std::min(shared_width(a, b), shared_height(a, b));
}

/// Where a box is once its page, of this size, has been turned so that text of so many turns is upright.
inline Box upright(Box box, int turns, float width, float height) {
    for (; turns > 0; --turns, std::swap(width, height))
        box = {box.y0, width - box.x1, box.y1, width - box.x0};
    return box;
}

}  // namespace fovea::pdf
