#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace fovea {

/// Pearson's, and 0 if either has no variation.
float correlation(const cv::Mat1f& a, const cv::Mat1f& b);

/// A figure as marks on white paper.
class Sheet {
  public:
    /// Rows of the figure, or its columns.
    enum Axis { rows, columns };

    explicit Sheet(const cv::Mat& bgr);

    cv::Rect bounds() const { return {0, 0, tones_[columns].rows, tones_[rows].rows}; }

    /// What is known of one row or column of a box, as shares of its length.
    struct Line {
        float ink = 0;   ///< Not paper.
        float dark = 0;  ///< Nearly black.
        float step =
            0;  ///< Where the tone changes from the line before, far more than it does on either side.
        float rule = 0;  ///< Where it is lighter, or else darker, than the lines 3 away on both sides.
    };
    std::vector<Line> lines(cv::Rect box, Axis axis) const;

    /// `box` without its blank margins. Empty if it is blank.
    cv::Rect trimmed(cv::Rect box) const;
    float ink_share(cv::Rect box) const;
    std::vector<float> ink_profile(cv::Rect box, Axis axis) const;
    float mean_tone(cv::Rect box) const { return cv::mean(tones_of(box, rows))[0]; }
    /// Whether `box` is a margin: nearly all of it has one tone, other than white.
    bool is_plain(cv::Rect box) const;
    /// The correlation of the lines 4 before and 4 after one. It is high where a picture runs on under a
    /// drawn line.
    float continuity(cv::Rect box, Axis axis, int line) const;
    /// The share of `box` that lies in broad patches of ink, as photographs do and line drawings do not.
    float solid_share(cv::Rect box) const;
    /// The part of `box` whose rows and columns are mostly ink: a photograph without the labels around it.
    cv::Rect solid_core(cv::Rect box) const;

    /// The part of `box` from one line up to another, counted from its own first.
    static cv::Rect slice(cv::Rect box, Axis axis, int begin, int end);

  private:
    cv::Rect span_over(cv::Rect box, float least_ink) const;

    cv::Mat1b tones_of(cv::Rect box, Axis axis) const;

    /// Every fourth pixel of each row, and of each column, so that both are scanned in memory order.
    cv::Mat1b tones_[2];
    cv::Mat1i ink_sums_;
};

}  // namespace fovea
