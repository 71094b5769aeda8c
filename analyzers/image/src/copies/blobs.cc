#include "copies/blobs.h"

#include <numeric>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "decode/decode_image.h"

namespace fovea {
namespace {

using ScaleTriple =
    std::array<cv::Mat1f, 3>;  // The responses one step finer, at a scale, and one step coarser.

// sigma^4.6 |det H|. With the usual power of 4, the corners of thin lines would have no peak in scale.
cv::Mat1f blob_response(const cv::Mat1f& smooth, float sigma) {
    cv::Mat1f response = cv::Mat1f::zeros(smooth.size());
    const float gain = std::pow(sigma, 4.6F);
    for (int y = 1; y + 1 < smooth.rows; ++y) {
        const float *above = smooth[y - 1], *row = smooth[y], *below = smooth[y + 1];
        float* __restrict out = response[y];
        for (int x = 1, end = smooth.cols - 1; x < end; ++x) {
            const float xx = row[x - 1] + row[x + 1] - 2 * row[x], yy = above[x] + below[x] - 2 * row[x];
            const float xy = (above[x - 1] + below[x + 1] - above[x + 1] - below[x - 1]) / 4;
            out[x] = gain * std::abs(xx * yy - xy * xy);
        }
    }
    return response;
}

struct ResponsePeak {
    cv::Vec3f place;  // x, y, and the steps of scale from the middle response.
    float strength;
};

// Fits a quadratic round a peak. One that is flat in place or scale is weak, since a copy has it elsewhere.
std::optional<ResponsePeak> fitted_peak(const ScaleTriple& responses, int x, int y) {
    const float top = responses[1](y, x);
    const auto value = [&](const cv::Vec3i& step) {
        return responses[1 + step[2]](y + step[1], x + step[0]) / top;
    };
    const std::array<cv::Vec3i, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    cv::Vec3f slope;
    cv::Matx33f fall;
    for (int i = 0; i < 3; ++i) {
        const cv::Vec3i& a = axes[i];
        slope[i] = (value(a) - value(-a)) / 2;
        fall(i, i) = 2 - value(a) - value(-a);
        for (int k = 0; k < i; ++k) {
            const cv::Vec3i& b = axes[k];
            fall(i, k) = fall(k, i) = (value(a - b) + value(b - a) - value(a + b) - value(-a - b)) / 4;
        }
    }
    const cv::Matx33f spread = fall.inv();
    const cv::Vec3f shift = spread * slope;
    if (cv::determinant(fall) <= 0 || spread(2, 2) <= 0 || cv::norm(shift, cv::NORM_INF) > 1) return {};
    return ResponsePeak{shift + cv::Vec3f(x, y, 0),
                        std::sqrt(std::sqrt(top)) / (spread(2, 2) + 0.3F * (spread(0, 0) + spread(1, 1)))};
}

std::vector<ResponsePeak> response_peaks(const ScaleTriple& responses) {
    constexpr float faintest = 1;
    const cv::Mat1f& middle = responses[1];
    cv::Mat1f around;
    cv::dilate(middle, around, {});
    const auto exceeds = [](float value, const cv::Mat1f& other, int x, int y) {
        for (int row = y - 1; row <= y + 1; ++row) {
            if (std::max({other(row, x - 1), other(row, x), other(row, x + 1)}) >= value) return false;
        }
        return true;
    };
    std::vector<ResponsePeak> peaks;
    for (int y = 2; y + 2 < middle.rows; ++y) {
        const float *row = middle[y], *most = around[y];
        for (int x = 2, end = middle.cols - 2; x < end; ++x) {
            if (row[x] < std::max(most[x], faintest) || !exceeds(row[x], responses[0], x, y) ||
                !exceeds(row[x], responses[2], x, y))
                continue;
            if (const std::optional<ResponsePeak> peak = fitted_peak(responses, x, y)) peaks.push_back(*peak);
        }
    }
    return peaks;
}

}  // namespace

Pyramid make_pyramid(const cv::Mat1b& grey, const Box& frame, int area) {
    constexpr int shortest = 16;
    const double zoom = std::sqrt(static_cast<double>(area) / grey.total());
    const auto side = [&](int pixels) {
        return std::clamp(cvRound(pixels * zoom), shortest, area / shortest);
    };
    Pyramid pyramid{frame};
    for (cv::Mat1b level = resample(grey, {side(grey.cols), side(grey.rows)});; cv::pyrDown(level, level)) {
        Pyramid::Level& added = pyramid.levels.emplace_back(
            Pyramid::Level{level.cols, level.rows, std::vector<std::uint8_t>(level.total())});
        level.copyTo(pixels_of(added));
        if (std::min(level.cols, level.rows) < shortest) return pyramid;
    }
}

cv::Mat1b pixels_of(const Pyramid::Level& level) {
    return {level.height, level.width, const_cast<std::uint8_t*>(level.pixels.data())};
}

std::vector<Spot> find_blobs(const Pyramid& pyramid, size_t level) {
    constexpr int steps = 3;
    constexpr float pyramid_blur = 0.57F, first_sigma = 1.45F, half_side_in_sigmas = 4.3F;
    const auto sigma_at = [](float step) { return first_sigma * std::exp2(step / steps); };
    const Point pixel = pyramid.pixel();
    const float spacing = std::ldexp(1.F, static_cast<int>(level));
    cv::Mat1f smooth;
    pixels_of(pyramid.levels[level]).convertTo(smooth, CV_32F);
    ScaleTriple responses;
    std::vector<Spot> blobs;
    for (int step = 0; step < steps + 2; ++step) {
        const float sigma = sigma_at(step), before = step == 0 ? pyramid_blur : sigma_at(step - 1);
        const float added = std::sqrt(sigma * sigma - before * before);
        const int taps = 2 * cvCeil(3 * added) + 1;
        cv::GaussianBlur(smooth, smooth, {taps, taps}, added);
        responses = {responses[1], responses[2], blob_response(smooth, sigma)};
        if (step < 2) continue;
        for (const auto& [place, strength] : response_peaks(responses)) {
            blobs.push_back({{pyramid.frame.x0 + (place[0] * spacing + 0.5F) * pixel.x,
                              pyramid.frame.y0 + (place[1] * spacing + 0.5F) * pixel.y},
                             half_side_in_sigmas * sigma_at(step - 1 + place[2]) * spacing * pixel.x,
                             strength});
        }
    }
    return blobs;
}

std::vector<size_t> choose_evenly(const std::vector<Spot>& spots, const Box& frame, size_t cells,
                                  size_t count) {
    std::vector<size_t> order(spots.size()), rounds(spots.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](size_t i) { return spots[i].strength; });
    const float side = std::sqrt(frame.area() / std::max<size_t>(cells, 1));
    cv::Mat1i seen = cv::Mat1i::zeros(cvFloor(frame.height() / side) + 1, cvFloor(frame.width() / side) + 1);
    for (const size_t i : order) {
        const Point centre = spots[i].centre;
        rounds[i] = seen(cvFloor((centre.y - frame.y0) / side), cvFloor((centre.x - frame.x0) / side))++;
    }
    std::ranges::stable_sort(order, {}, [&](size_t i) { return rounds[i]; });
    order.resize(std::min(count, order.size()));
    return order;
}

}  // namespace fovea
