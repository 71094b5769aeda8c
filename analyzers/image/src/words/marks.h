#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace fovea {

/// A connected patch of ink about the size of a glyph, or of a few that touch.
struct Mark {
    std::vector<cv::Point2f> outline;  ///< The centres of the first and last pixel of each row.
    bool light = false;                ///< Lighter than its ground.
    bool solid = false;  ///< A blob without strokes, like a plot's marker or the hole of an "o".
};

/// Thresholds each pixel between the darkest and lightest near it (Bernsen 1986), once for dark ink and once
/// for light. Gives at most 12,000 marks.
std::vector<Mark> find_marks(const cv::Mat1b& grey);

}  // namespace fovea
