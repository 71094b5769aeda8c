#pragma once

#include "panels/sheet.h"

namespace fovea {

/// A figure in cells of several pixels, at which the letters of a word and the parts of a plot join up.
class CoarseMap {
  public:
    CoarseMap(const cv::Mat& bgr, const Sheet& sheet);

    /// Means over the cells of a box, from 0 to 1.
    struct Look {
        float tone = 0, dark = 0, coloured = 0;
        float shaded = 0;  ///< All ink and of gently varying tone, as in a photograph.
    };
    Look look(cv::Rect box) const;

    /// The boxes of the largest connected components of ink, the largest first.
    const std::vector<cv::Rect>& blobs() const { return blobs_; }

  private:
    void find_blobs(const cv::Mat1b& inked, cv::Rect bounds);

    int cell_;
    cv::Mat4i sums_;
    std::vector<cv::Rect> blobs_;
};

}  // namespace fovea
