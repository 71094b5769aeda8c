#include "segmentation/working_picture.h"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "decode/decode_image.h"

namespace fovea {
namespace {

/// cv::cvtColor spends over 100 ms on its own L*a*b* tables, which a one-off search cannot afford.
struct LabTables {
    static constexpr int steps = 8192;
    std::array<float, 256> linear{}, grey_lightness{};
    std::array<float, steps + 2> response{};

    static float cie_response(float t) { return t > 0.008856F ? std::cbrt(t) : 7.787F * t + 16.F / 116; }
    LabTables() {
        for (int i = 0; i < 256; ++i) {
            const float v = i / 255.F;
            linear[i] = v > 0.04045F ? std::pow((v + 0.055F) / 1.055F, 2.4F) : v / 12.92F;
            grey_lightness[i] = 116 * cie_response(linear[i]) - 16;
        }
        for (size_t i = 0; i < response.size(); ++i) response[i] = cie_response((i + 0.5F) / steps);
    }
    float respond(float t) const { return response[static_cast<int>(t * steps)]; }
};

}  // namespace

std::vector<cv::Mat1f> lab_planes(const cv::Mat& bgr) {
    static const LabTables tables;
    cv::Mat planes[3];
    cv::split(bgr, planes);
    // A grey picture that was once saved in colour is off by a level or two.
    if (std::max(cv::norm(planes[0], planes[1], cv::NORM_INF),
                 cv::norm(planes[2], planes[1], cv::NORM_INF)) <= 2) {
        cv::Mat lightness;
        cv::LUT(planes[1], tables.grey_lightness, lightness);
        return {lightness};
    }
    std::vector<cv::Mat1f> lab{cv::Mat1f(bgr.size()), cv::Mat1f(bgr.size()), cv::Mat1f(bgr.size())};
    float *lightness = lab[0][0], *green_red = lab[1][0], *blue_yellow = lab[2][0];
    for (size_t i = 0, end = bgr.total(); i < end; ++i) {
        const float b = tables.linear[planes[0].data[i]], g = tables.linear[planes[1].data[i]],
                    r = tables.linear[planes[2].data[i]];
        const float x = tables.respond(0.43395F * r + 0.37622F * g + 0.18983F * b);
        const float y = tables.respond(0.21267F * r + 0.71516F * g + 0.07217F * b);
        const float z = tables.respond(0.01776F * r + 0.10948F * g + 0.87276F * b);
        lightness[i] = 116 * y - 16;
        green_red[i] = 500 * (x - y);
        blue_yellow[i] = 200 * (y - z);
    }
    return lab;
}

WorkingPicture make_working_picture(const cv::Mat& pixels, cv::Rect frame, int area) {
    const double scale = std::sqrt(static_cast<double>(area) / frame.area());
    const auto side = [&](int length) { return std::clamp(4 * cvRound(length * scale / 4), 16, 768); };
    WorkingPicture picture{frame};
    picture.pyramid[0] = lab_planes(resample_quickly(pixels(frame), {side(frame.width), side(frame.height)}));
    for (size_t level = 1; level < picture.pyramid.size(); ++level) {
        for (const cv::Mat1f& plane : picture.pyramid[level - 1]) {
            picture.pyramid[level].emplace_back(resample(plane, plane.size() / 2));
        }
    }
    return picture;
}

cv::Mat1f with_margin(const cv::Mat1f& plane) {
    cv::Mat1f padded;
    cv::copyMakeBorder(plane, padded, 1, 1, 1, 1, cv::BORDER_REPLICATE);
    return padded;
}

}  // namespace fovea
