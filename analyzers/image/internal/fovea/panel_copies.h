#pragma once

#include <string>
#include <string_view>

#include "fovea/analysis.h"

namespace fovea {

/// A figure's image or its thumbnail, with the analysis whose pixels boxes refer to.
struct AnalysedImage {
    std::string_view bytes;
    const Analysis& analysis;
};

/// An example for each panel, which has only what a search for sources needs. Throws Error as analyze_figure
/// does, as does the next.
std::vector<Example> panels_to_seek(const AnalysedImage& image);

/// A PNG of two figures beside each other, each with its box outlined and the rest faded.
std::string draw_pair_png(const AnalysedImage& left, const Box& left_box, const AnalysedImage& right,
                          const Box& right_box);

}  // namespace fovea
