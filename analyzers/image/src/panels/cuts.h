#pragma once

#include <span>

#include "panels/letter_run.h"
#include "panels/sheet.h"

namespace fovea {

/// A straight cut through a box, which drops its lines from `begin` up to `end`.
struct Cut {
    enum Kind : std::uint8_t { gutter, crossed_gutter, dark_gutter, seam, before_letter, even_share } kind;
    Sheet::Axis axis;
    int begin, end;
    cv::Rect first, second;  ///< The two sides, without their blank margins.
};

/// The likeliest few cuts of each kind, of those that leave room for a panel on both sides.
/// `lines` are the box's along `axis`. With `insist`, it is also cut into halves and thirds.
std::vector<Cut> candidate_cuts(const Sheet& sheet, cv::Rect box, Sheet::Axis axis,
                                std::span<const Sheet::Line> lines, const LetterRun& run, bool insist);

}  // namespace fovea
