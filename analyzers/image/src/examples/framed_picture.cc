#include "examples/framed_picture.h"

#include <algorithm>

#include "words/text_lines.h"

namespace fovea {
namespace {

// Nearly all of one tone, which allows for the ringing of a JPEG and a letter that reaches across.
bool is_plain_line(const cv::Mat1b& line) {
    constexpr int tolerance = 24;
    std::vector<uchar> tones(line.begin(), line.end());
    std::ranges::sort(tones);
    const size_t outliers = tones.size() / 50;
    return tones[tones.size() - 1 - outliers] - tones[outliers] <= tolerance;
}

// Whether a margin runs between the columns `from` and `to` of `rows`.
bool has_margin(const cv::Mat1b& rows, int from, int to) {
    if (from <= 0 || to >= rows.cols) return true;
    for (int x = from; x < to; ++x) {
        if (is_plain_line(rows.col(x))) return true;
    }
    return false;
}

}  // namespace

bool frames_a_picture(const cv::Mat& bgr, cv::Rect box) {
    constexpr int shortest_side = 64;
    if (box.width < std::min(shortest_side, bgr.cols / 2) ||
        box.height < std::min(shortest_side, bgr.rows / 2))
        return false;
    const cv::Mat1b grey = grey_of(bgr);
    const auto has_margins = [](const cv::Mat1b& rows, int first, int last) {
        // A hand strays a little to either side.
        const int slack = 4 + (last - first) / 25;
        return has_margin(rows, first - slack, first + slack) && has_margin(rows, last - slack, last + slack);
    };
    return has_margins(grey.rowRange(box.y, box.br().y), box.x, box.br().x) &&
           has_margins(grey.colRange(box.x, box.br().x).t(), box.y, box.br().y);
}

}  // namespace fovea
