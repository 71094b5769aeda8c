#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <vector>

namespace fovea {

/// Tells the panels in which a mark says "look here" from plots and diagrams, where arrows show flow or axes
/// and stars show significance.
class PointedPanels {
  public:
    /// `picture` is 8-bit BGR. Without frames, all of it counts as pointed into.
    PointedPanels(cv::Mat picture, std::vector<cv::Rect> frames)
        : picture_(std::move(picture)), frames_(std::move(frames)), kinds_(frames_.size()) {}

    /// A mark counts in a picture. In a plot it counts if it is an arrow that the text names, and in a
    /// diagram of flow it never does. The picture network runs once for each panel that is asked about.
    bool accepts(cv::Point2f tip, bool is_named_arrow);

    /// The panels of a compound figure that deserve a search at their own scale: those that are not mostly
    /// paper.
    std::vector<cv::Rect> close_ups() const;

  private:
    enum class Kind { picture, plot, flow };
    Kind kind_of(const cv::Rect& frame) const;

    cv::Mat picture_;
    std::vector<cv::Rect> frames_;
    std::vector<std::optional<Kind>> kinds_;
};

}  // namespace fovea
