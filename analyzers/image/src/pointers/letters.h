#pragma once

#include <string_view>

#include "pointers/detector.h"
#include "pointers/patch.h"

namespace fovea {

/// The characters of labels. Lower-case letters that look like their capitals are read as capitals.
constexpr std::string_view glyphs = "ABCDEFGHIJKLMNOPQRSTUVWXYZabdefghmnrt123456789";
constexpr int longest_label = 3;

/// The network sees a candidate scaled to a standard height, and classifies each column as a glyph or a
/// blank.
namespace label_reader {

const cv::Size patch_size(64, 24);
constexpr int blank = int(glyphs.size());
constexpr float column_centre(int column) {
    return 4.F * column + 5;
}
Patch patch_of(const cv::Rect2f& box);

}  // namespace label_reader

/// The candidates that are short, upright labels, such as "A", "LV" or "T12".
std::vector<Letter> read_letters(const Network& network, const cv::Mat& picture,
                                 const std::vector<LabelCandidate>& candidates);

}  // namespace fovea
