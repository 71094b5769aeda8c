#include "panels/sheet.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace fovea {
namespace {

constexpr uchar black = 20;
constexpr int sample_step = 4, block = 16;

uchar difference(uchar a, uchar b) {
    return std::max(a, b) - std::min(a, b);
}

uchar excess(uchar a, uchar b) {
    return std::max(a, b) - b;
}

/// The darkest tone that counts as paper: a little below that of the border, if it is pale and even.
int paper_threshold(const cv::Mat1b& tones) {
    constexpr int white = 255, palest_ink = 17, darkest_paper = 205;
    std::vector<uchar> border(tones[0], tones[0] + tones.cols);
    border.insert(border.end(), tones[tones.rows - 1], tones[tones.rows - 1] + tones.cols);
    for (int y = 0; y < tones.rows; y += sample_step)
        border.insert(border.end(), {tones(y, 0), tones(y, tones.cols - 1)});
    std::ranges::nth_element(border, border.begin() + std::ssize(border) / 2);
    const uchar median = border[border.size() / 2];
    const auto alike =
        std::ranges::count_if(border, [&](uchar tone) { return difference(tone, median) < 3; });
    return (median >= darkest_paper && 10 * alike > 7 * std::ssize(border) ? median : white) - palest_ink;
}

}  // namespace

Sheet::Sheet(const cv::Mat& bgr) {
    cv::Mat1b grey, ink;
    cv::cvtColor(bgr, grey, cv::COLOR_BGR2GRAY);
    const cv::Size samples = (grey.size() + cv::Size(sample_step - 1, sample_step - 1)) / sample_step;
    const auto padded = [](int height, int width) {
        return cv::Mat1b(height, width + block, uchar{0}).colRange(0, width);
    };
    tones_[rows] = padded(grey.rows, samples.width);
    tones_[columns] = padded(grey.cols, samples.height);
    for (int y = 0; y < grey.rows; ++y) {
        const uchar* from = grey[y];
        uchar* __restrict to = tones_[rows][y];
        for (int x = 0; x < samples.width; ++x) to[x] = from[x * sample_step];
    }
    cv::transpose(cv::Mat(samples.height, grey.cols, CV_8U, grey.data, grey.step * sample_step),
                  tones_[columns]);
    cv::threshold(grey, ink, paper_threshold(tones_[rows]) - 1, 1, cv::THRESH_BINARY_INV);
    cv::integral(ink, ink_sums_);
}

cv::Mat1b Sheet::tones_of(cv::Rect box, Axis axis) const {
    if (axis == columns) box = {box.y, box.x, box.height, box.width};
    return tones_[axis]({box.x / sample_step, box.y, std::max(1, box.width / sample_step), box.height});
}

std::vector<Sheet::Line> Sheet::lines(cv::Rect box, Axis axis) const {
    const cv::Mat1b tones = tones_of(box, axis);
    std::vector<Line> result(tones.rows);
    // Rows are read in whole blocks, with a mask, since a scalar loop over the rest would take most of the
    // time.
    const int blocks = (tones.cols - 1) / block + 1;
    std::vector<uchar> mask(blocks * block + 1);
    std::fill_n(mask.begin(), tones.cols, 1);
    const uchar* inside = mask.data();
    for (int y = 0; y < tones.rows; ++y) {
        const auto row = [&](int offset) { return tones[std::clamp(y + offset, 0, tones.rows - 1)]; };
        const uchar *up3 = row(-3), *up2 = row(-2), *up1 = row(-1), *here = row(0), *down1 = row(1),
                    *down2 = row(2), *down3 = row(3);
        std::uint16_t dark = 0, busy = 0, step = 0, light_rule = 0, dark_rule = 0;
        for (int i = 0; i < blocks * block; ++i) {
            const uchar across = difference(up1[i], down1[i]);
            const uchar beside = std::max(difference(up3[i], up2[i]), difference(down2[i], down3[i]));
            const auto count = [&](bool found, int at) -> uchar {
                return static_cast<uchar>(found) & inside[at];
            };
            dark += count(here[i] < black, i);
            busy += count(difference(here[i], here[i + 1]) > 10, i + 1);
            step += count(excess(across / 2, beside) > 2, i);
            light_rule += count(excess(here[i], std::max(up3[i], down3[i])) > 12, i);
            dark_rule += count(excess(std::min(up3[i], down3[i]), here[i]) > 12, i);
        }
        const float scale = 1.F / tones.cols;
        result[y] = {ink_share(slice(box, axis, y, y + 1)), dark * scale, busy * scale, step * scale,
                     std::max(light_rule, dark_rule) * scale};
    }
    return result;
}

cv::Rect Sheet::inked_part(cv::Rect box) const {
    for (const Axis axis : {rows, columns}) {
        if (box.empty()) return {};
        int begin = 0, end = extent(box, axis);
        const auto blank = [&](int i) { return ink_share(slice(box, axis, i, i + 1)) <= 0.004F; };
        while (begin < end && blank(begin)) ++begin;
        while (begin < end && blank(end - 1)) --end;
        box = slice(box, axis, begin, end);
    }
    return box;
}

cv::Rect Sheet::trimmed(cv::Rect box) const {
    // A thin line that runs the length of an edge with paper just inside it is a frame, and goes too.
    for (int pass = 0; pass < 2; ++pass) {
        box = inked_part(box);
        for (const Axis axis : {rows, columns}) {
            const int length = extent(box, axis);
            if (box.empty() || length < 24) continue;
            const auto frame_depth = [&](int edge, int inward) {
                const auto ink = [&](int depth) {
                    return ink_share(slice(box, axis, edge + inward * depth, edge + inward * depth + 1));
                };
                if (std::max(ink(0), ink(1)) < 0.95F) return 0;
                for (int depth = 1; depth < 6; ++depth) {
                    if (ink(depth) < 0.04F) return depth;
                }
                return 0;
            };
            box = slice(box, axis, frame_depth(0, 1), length - frame_depth(length - 1, -1));
        }
    }
    return box;
}

float Sheet::continuity(cv::Rect box, Axis axis, int line) const {
    const cv::Mat1b tones = tones_of(box, axis);
    return correlation(tones[std::max(0, line - 4)], tones[std::min(tones.rows - 1, line + 4)], tones.cols);
}

}  // namespace fovea
