#pragma once

#include <functional>

#include "panels/boosted_trees.h"
#include "panels/layout_features.h"

namespace fovea {

struct PanelModels {
    /// The two models, one after the other. Throws CorruptError.
    static PanelModels parse(std::string_view bytes);
    static const PanelModels& shipped();
    static std::string_view shipped_digest();

    /// For each cut, that it runs between panels.
    std::vector<float> cut_probabilities(const Survey& survey) const;

    BoostedTrees cut;
    BoostedTrees panel;  ///< That a box is one whole panel.
};

/// A box that the search has reached.
struct Piece {
    cv::Rect box;
    Survey survey;
    std::vector<float> chances;  ///< Of each of the survey's cuts.
};

using CutJudge = std::function<std::vector<float>(cv::Rect box, const Survey&)>;

/// Cuts the figure, and then the pieces, in several ways each. It follows the likeliest cuts first, until
/// none is left or a fixed budget is spent. The first piece is the figure's content, which must not be empty.
std::vector<Piece> explore_cuts(LayoutEvidence& evidence, const CutJudge& judge);

/// The likeliest way to part the first piece into others. One with `expected` panels has the advantage
/// `bonus`.
std::vector<cv::Rect> best_partition(const std::vector<Piece>& pieces, const PanelModels& models,
                                     int expected, float bonus);

}  // namespace fovea
