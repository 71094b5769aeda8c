#pragma once

#include <filesystem>
#include <functional>

#include "fovea/analyze.h"

namespace fovea {

struct AnalysedFigure {
    std::string id;
    Analysis analysis;
    std::string drawing;  ///< The PNG of draw_analysis_png, if asked for and there is an image.
};

struct BatchOptions {
    RegionSelector selector = RegionSelector::learned;
    bool uses_text = true;  ///< Without it, captions and mentions are ignored.
    bool draws = false;
    unsigned jobs = 0;  ///< 0 for all cores.

    /// Each is optional, and is called on the calling thread. The first two follow the order of the inputs.
    std::function<void(AnalysedFigure&&)> on_figure;
    std::function<void(const std::string& origin, const std::string& cause)> on_refusal;
    std::function<void(const std::string& origin, const std::string& cause)> on_warning;
};

/// Analyses the figures of files, folders and archives, without an index. The `kim` selector holds every
/// analysis in memory, and gives none until it has them all.
void analyze_figures(const std::vector<std::filesystem::path>& inputs, const BatchOptions& options);

}  // namespace fovea
