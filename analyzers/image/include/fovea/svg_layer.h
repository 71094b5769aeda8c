#pragma once

#include <string>
#include <string_view>

#include "fovea/analysis.h"

namespace fovea {

struct SvgOptions {
    bool embed_image = true;  ///< Without it the layer is transparent, to be laid over the image.
    bool histograms = false;  ///< Adds data-lab, data-gist and data-phog: about 1 KB a segment.
    /// The pointers to show, in the image's pixels. Null shows those that are found without a caption.
    const std::vector<Pointer>* pointers = nullptr;
};

/// The SVG abstraction of Kim et al. section 2, in the pixels of the original image:
///
///     <image>
///     <g class="level" data-level="0">   one for each level, coarsest first; the others are hidden
///       <path class="segment" data-id data-panel data-box data-area data-centroid data-colour ...>
///     <g class="panels">    <rect class="panel" data-panel>
///     <g class="pointers">  <g class="pointer" data-kind data-tip data-tail data-box data-phrase>
///
/// Each data-id is one for Selection::segments, and depends on the image's bytes alone.
/// Throws Error as analyze_figure does.
std::string svg_layer(std::string_view image, const SvgOptions& options = {});

}  // namespace fovea
