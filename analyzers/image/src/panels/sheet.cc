#include "panels/sheet.h"

#include <opencv2/imgproc.hpp>

namespace fovea {
namespace {

constexpr uchar paper = 238, black = 20;
constexpr int sample_step = 4;

uchar difference(uchar a, uchar b) {
    return std::max(a, b) - std::min(a, b);
}

uchar excess(uchar a, uchar b) {
    return std::max(a, b) - b;
}

}  // namespace

float correlation(const cv::Mat1f& a, const cv::Mat1f& b) {
    const cv::Mat1f first = a - cv::mean(a), second = b - cv::mean(b);
    return first.dot(second) / (cv::norm(first) * cv::norm(second) + 1e-6);
}

Sheet::Sheet(const cv::Mat& bgr) {
    cv::Mat1b grey, ink;
    cv::cvtColor(bgr, grey, cv::COLOR_BGR2GRAY);
    const cv::Size samples = (grey.size() + cv::Size(sample_step - 1, sample_step - 1)) / sample_step;
    tones_[rows].create(grey.rows, samples.width);
    for (int y = 0; y < grey.rows; ++y) {
        const uchar* from = grey[y];
        uchar* __restrict to = tones_[rows][y];
        for (int x = 0; x < samples.width; ++x) to[x] = from[x * sample_step];
    }
    cv::transpose(cv::Mat(samples.height, grey.cols, CV_8U, grey.data, grey.step * sample_step),
                  tones_[columns]);
    cv::threshold(grey, ink, paper - 1, 1, cv::THRESH_BINARY_INV);
    cv::integral(ink, ink_sums_);
}

cv::Rect Sheet::slice(cv::Rect box, Axis axis, int begin, int end) {
    return axis == rows ? cv::Rect(box.x, box.y + begin, box.width, end - begin)
                        : cv::Rect(box.x + begin, box.y, end - begin, box.height);
}

float Sheet::ink_share(cv::Rect box) const {
    const cv::Point a = box.tl(), b = box.br();
    return static_cast<float>(ink_sums_(b) - ink_sums_(a.y, b.x) - ink_sums_(b.y, a.x) + ink_sums_(a)) /
           box.area();
}

std::vector<float> Sheet::ink_profile(cv::Rect box, Axis axis) const {
    std::vector<float> profile(axis == rows ? box.height : box.width);
    for (int i = 0; i < std::ssize(profile); ++i) profile[i] = ink_share(slice(box, axis, i, i + 1));
    return profile;
}

cv::Mat1b Sheet::tones_of(cv::Rect box, Axis axis) const {
    if (axis == columns) box = {box.y, box.x, box.height, box.width};
    return tones_[axis]({box.x / sample_step, box.y, std::max(1, box.width / sample_step), box.height});
}

std::vector<Sheet::Line> Sheet::lines(cv::Rect box, Axis axis) const {
    const cv::Mat1b tones = tones_of(box, axis);
    const std::vector<float> ink = ink_profile(box, axis);
    std::vector<Line> result(tones.rows);
    for (int y = 0; y < tones.rows; ++y) {
        const auto row = [&](int offset) { return tones[std::clamp(y + offset, 0, tones.rows - 1)]; };
        const uchar *up3 = row(-3), *up2 = row(-2), *up1 = row(-1), *here = row(0), *down1 = row(1),
                    *down2 = row(2), *down3 = row(3);
        std::uint16_t dark = 0, step = 0, light_rule = 0, dark_rule = 0;
        for (int x = 0, end = tones.cols; x < end; ++x) {
            const uchar across = difference(up1[x], down1[x]);
            const uchar beside = std::max(difference(up3[x], up2[x]), difference(down2[x], down3[x]));
            dark += static_cast<uchar>(here[x] < black);
            step += static_cast<uchar>(excess(across / 2, beside) > 2);
            light_rule += static_cast<uchar>(excess(here[x], std::max(up3[x], down3[x])) > 12);
            dark_rule += static_cast<uchar>(excess(std::min(up3[x], down3[x]), here[x]) > 12);
        }
        const float scale = 1.F / tones.cols;
        result[y] = {ink[y], dark * scale, step * scale, std::max(light_rule, dark_rule) * scale};
    }
    return result;
}

cv::Rect Sheet::span_over(cv::Rect box, float least_ink) const {
    for (const Axis axis : {rows, columns}) {
        if (box.empty()) return {};
        int begin = 0, end = axis == rows ? box.height : box.width;
        const auto blank = [&](int i) { return ink_share(slice(box, axis, i, i + 1)) <= least_ink; };
        while (begin < end && blank(begin)) ++begin;
        while (begin < end && blank(end - 1)) --end;
        box = slice(box, axis, begin, end);
    }
    return box;
}

cv::Rect Sheet::trimmed(cv::Rect box) const {
    // A thin line that runs the length of an edge with paper just inside it is a frame, and goes too.
    for (int pass = 0; pass < 2; ++pass) {
        box = span_over(box, 0.004F);
        for (const Axis axis : {rows, columns}) {
            const int length = axis == rows ? box.height : box.width;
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

bool Sheet::is_plain(cv::Rect box) const {
    const cv::Mat1b tones = tones_of(box, rows);
    const int middle = tones(tones.rows / 2, tones.cols / 2);
    if (middle > 250) return false;
    cv::Mat alike;
    cv::inRange(tones, middle - 4, middle + 4, alike);
    return cv::countNonZero(alike) > 0.86 * tones.total();
}

float Sheet::continuity(cv::Rect box, Axis axis, int line) const {
    const cv::Mat1b tones = tones_of(box, axis);
    return correlation(tones.row(std::max(0, line - 4)), tones.row(std::min(tones.rows - 1, line + 4)));
}

float Sheet::solid_share(cv::Rect box) const {
    const int side = std::max(8, std::max(bounds().width, bounds().height) / 40);
    int solid = 0, all = 0;
    for (int y = box.y; y + side <= box.br().y; y += side / 2) {
        for (int x = box.x; x + side <= box.br().x; x += side / 2, ++all)
            solid += static_cast<int>(ink_share({x, y, side, side}) > 0.93F);
    }
    return static_cast<float>(solid) / std::max(1, all);
}

cv::Rect Sheet::solid_core(cv::Rect box) const {
    return span_over(box, 0.6F);
}

}  // namespace fovea
