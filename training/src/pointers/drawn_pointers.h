#pragma once

#include <string>

#include "pointers/chance.h"
#include "pointers/corpus.h"

namespace fovea {

/// A pointer in one of the styles that drawing programs offer.
PointerDesign random_design(Chance& chance, float head_size);

/// Paints a pointer solid, outlined, hollow, shadowed or dashed, in a colour that shows on the BGR picture.
Paint paint_pointer(cv::Mat& picture, const PointerShape& shape, Chance& chance);

/// Writes `text` with capitals of `height` around `middle`, and gives its bounds.
cv::Rect2f paint_text(cv::Mat& picture, const std::string& text, cv::Point2f middle, float height,
                      Chance& chance);

/// Paints something that authors and scanners add but that points at nothing: a line, cross, ring or frame.
void paint_distractor(cv::Mat& picture, Chance& chance);

/// Blurs and compresses, as publishing does.
void degrade(cv::Mat& picture, Chance& chance);

}  // namespace fovea
