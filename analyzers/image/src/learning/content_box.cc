#include "learning/content_box.h"

#include <opencv2/imgproc.hpp>

namespace fovea {

cv::Rect content_box(const cv::Mat& pixels) {
    // A coarse sample is enough, and lets small print in a margin go with it.
    constexpr int side = 64;
    cv::Mat sample;
    cv::resize(pixels, sample, {side, side}, 0, 0, cv::INTER_LINEAR);
    cv::cvtColor(sample, sample, cv::COLOR_BGR2GRAY);
    const auto is_plain = [&](cv::Rect line) {
        const cv::Mat1b tones = sample(line);
        int dark = 0, light = 0;
        for (const uchar tone : tones) {
            dark += static_cast<int>(tone < 16);
            light += static_cast<int>(tone > 240);
        }
        return dark >= line.area() - 2 || light == line.area();
    };
    cv::Rect box(0, 0, side, side);
    // Twice, for a black background inside a white margin.
    for (int pass = 0; pass < 2; ++pass) {
        while (box.height > side / 4 && is_plain({box.x, box.y, box.width, 1})) ++box.y, --box.height;
        while (box.height > side / 4 && is_plain({box.x, box.br().y - 1, box.width, 1})) --box.height;
        while (box.width > side / 4 && is_plain({box.x, box.y, 1, box.height})) ++box.x, --box.width;
        while (box.width > side / 4 && is_plain({box.br().x - 1, box.y, 1, box.height})) --box.width;
    }
    return {cv::Point(box.x * pixels.cols / side, box.y * pixels.rows / side),
            cv::Point((box.br().x * pixels.cols + side - 1) / side,
                      (box.br().y * pixels.rows + side - 1) / side)};
}

}  // namespace fovea
