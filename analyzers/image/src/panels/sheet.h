#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace fovea {

/// Pearson's, and 0 if either has no variation.
template <class Value>
float correlation(const Value* a, const Value* b, int count) {
    using Sum = std::conditional_t<std::is_integral_v<Value>, int, float>;
    Sum x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (int i = 0; i < count; ++i) {
        x += a[i];
        y += b[i];
        xx += a[i] * a[i];
        yy += b[i] * b[i];
        xy += a[i] * b[i];
    }
    const double n = count, spread = (n * xx - 1.0 * x * x) * (n * yy - 1.0 * y * y);
    return spread > 1e-3 ? static_cast<float>((n * xy - 1.0 * x * y) / std::sqrt(spread)) : 0;
}

/// A figure as marks on paper, which is white or a pale tint.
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
        float busy = 0;  ///< Where the tone changes along the line. A gutter of any colour has none.
        float step = 0;  ///< Where it changes across the line, far more than on either side.
        float rule = 0;  ///< Where it is lighter, or else darker, than the lines 3 away on both sides.

        float seam() const { return std::max(step, rule); }
    };
    std::vector<Line> lines(cv::Rect box, Axis axis) const;

    /// `box` without its blank margins. Empty if it is blank.
    cv::Rect trimmed(cv::Rect box) const;
    int ink_count(cv::Rect box) const {
        const cv::Point a = box.tl(), b = box.br();
        return ink_sums_(b) - ink_sums_(a.y, b.x) - ink_sums_(b.y, a.x) + ink_sums_(a);
    }
    float ink_share(cv::Rect box) const {
        return static_cast<float>(ink_count(box)) / static_cast<float>(std::max(1, box.area()));
    }
    /// The correlation of the lines 4 before and 4 after one. It is high where a picture runs on under a
    /// drawn line.
    float continuity(cv::Rect box, Axis axis, int line) const;

    static int extent(cv::Rect box, Axis axis) { return axis == rows ? box.height : box.width; }
    static int start(cv::Rect box, Axis axis) { return axis == rows ? box.y : box.x; }
    static Axis other(Axis axis) { return axis == rows ? columns : rows; }
    /// The part of `box` from one line up to another, counted from its own first.
    static cv::Rect slice(cv::Rect box, Axis axis, int begin, int end) {
        return axis == rows ? cv::Rect(box.x, box.y + begin, box.width, end - begin)
                            : cv::Rect(box.x + begin, box.y, end - begin, box.height);
    }

  private:
    cv::Rect inked_part(cv::Rect box) const;
    cv::Mat1b tones_of(cv::Rect box, Axis axis) const;

    /// Every fourth pixel of each row, and of each column, so that both are scanned in memory order.
    cv::Mat1b tones_[2];
    cv::Mat1i ink_sums_;
};

}  // namespace fovea
