#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <vector>

namespace fovea {

/// Tells the panels in which a mark says "look here" from plots and diagrams, where arrows show flow or axes and
/// stars show significance.
class PointedPanels {
  public:
    /// `picture` is 8-bit BGR. Without frames, all of it counts as pointed into.
    PointedPanels(cv::Mat picture, std::vector<cv::Rect> frames)
        : picture_(std::move(picture)), frames_(std::move(frames)), verdicts_(frames_.size()) {}

    /// By the picture network, which runs once for each panel that is asked about.
    bool accepts(cv::Point2f tip);

    /// The panels of a compound figure that deserve a search at their own scale: those that are not mostly paper.
    std::vector<cv::Rect> close_ups() const;

  private:
    cv::Mat picture_;
    std::vector<cv::Rect> frames_;
    std::vector<std::optional<bool>> verdicts_;
};

}  // namespace fovea
