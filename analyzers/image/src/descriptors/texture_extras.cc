#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "decode/decode_image.h"
#include "descriptors/extras.h"

namespace fovea {
namespace {

cv::Mat1f grey_of(const cv::Mat& bgr) {
    cv::Mat grey;
    cv::cvtColor(bgr, grey, cv::COLOR_BGR2GRAY);
    return grey;
}

/// MPEG-7's five filters on the 2 x 2 pixels of a block: vertical, horizontal, 45 and 135 degrees,
/// undirected.
std::array<float, 5> edge_strengths(const cv::Mat1f& grey, int block_x, int block_y) {
    const float a = grey(2 * block_y, 2 * block_x), b = grey(2 * block_y, 2 * block_x + 1);
    const float c = grey(2 * block_y + 1, 2 * block_x), d = grey(2 * block_y + 1, 2 * block_x + 1);
    const float root_two = std::sqrt(2.F);
    return {std::abs(a - b + c - d), std::abs(a + b - c - d), root_two * std::abs(a - d),
            root_two * std::abs(b - c), 2 * std::abs(a - b - c + d)};
}

constexpr int blocks = 32;

/// Black, grey, white, and then dark, plain and light shades of red, orange, yellow, green, cyan, blue and
/// magenta.
int colour_name(const cv::Vec3b& hsv) {
    const int hue = 2 * hsv[0], saturation = hsv[1], value = hsv[2];
    if (value < 45) return 0;
    if (saturation < 40) return value < 205 ? 1 : 2;
    constexpr std::array hue_ends{15, 42, 72, 155, 200, 280, 330};
    const int name = static_cast<int>(std::ranges::upper_bound(hue_ends, hue) - hue_ends.begin()) % 7;
    return 3 + 3 * name + (value < 128 ? 0 : saturation < 128 ? 2 : 1);
}

/// The mean and deviation of a band's magnitudes, as square roots, which evens out weak and strong bands.
void add_band(const cv::Mat1f& magnitudes, ExtraBytes& bytes) {
    cv::Scalar mean, deviation;
    cv::meanStdDev(magnitudes, mean, deviation);
    for (const double value : {mean[0], deviation[0]})
        bytes.push_back(cv::saturate_cast<uchar>(255 * std::sqrt(value / 64)));
}

/// One periodic step of the Daubechies-4 transform along the rows, with a gain of 1. Both bands come
/// transposed.
std::pair<cv::Mat1f, cv::Mat1f> wavelet_step(const cv::Mat1f& signal) {
    constexpr std::array<float, 4> taps{0.34150635F, 0.59150635F, 0.15849365F, -0.09150635F};
    cv::Mat1f low(signal.cols / 2, signal.rows, 0.F), high = low.clone();
    for (int y = 0; y < signal.rows; ++y) {
        for (int x = 0; x < low.rows; ++x) {
            for (int k = 0; k < 4; ++k) {
                const float value = signal(y, (2 * x + k) % signal.cols);
                low(x, y) += taps[k] * value;
                high(x, y) += (k % 2 == 0 ? 1 : -1) * taps[3 - k] * value;
            }
        }
    }
    return {low, high};
}

}  // namespace

// MPEG-7 edge histogram (Park, Jeon and Won 2000): in each of 4 x 4 parts, the share of blocks whose
// strongest filter is each of the five and exceeds 11.
ExtraBytes edge_histogram(const cv::Mat& bgr) {
    const cv::Mat1f grey = resample(grey_of(bgr), {2 * blocks, 2 * blocks});
    std::array<float, 80> counts{};
    for (int y = 0; y < blocks; ++y) {
        for (int x = 0; x < blocks; ++x) {
            const std::array<float, 5> strengths = edge_strengths(grey, x, y);
            const auto* const strongest = std::ranges::max_element(strengths);
            if (*strongest > 11)
                counts[(y * 4 / blocks * 4 + x * 4 / blocks) * 5 + (strongest - strengths.begin())] += 1;
        }
    }
    return root_shares(counts, blocks * blocks / 16.F);
}

// After the colour and edge directivity descriptor (Chatzichristofis and Boutalis 2008): 6 textures by 24
// colours. A block counts under every filter that is near its strongest. Its colour is named crisply, not by
// fuzzy rules.
ExtraBytes cedd(const cv::Mat& bgr) {
    constexpr std::array<float, 5> nearness{0.98F, 0.98F, 0.98F, 0.98F, 0.68F};
    const cv::Mat1f grey = resample(grey_of(bgr), {2 * blocks, 2 * blocks});
    cv::Mat3b hsv;
    cv::cvtColor(resample(bgr, {blocks, blocks}), hsv, cv::COLOR_BGR2HSV);
    std::array<float, 144> counts{};
    float total = 0;
    for (int y = 0; y < blocks; ++y) {
        for (int x = 0; x < blocks; ++x) {
            const std::array<float, 5> strengths = edge_strengths(grey, x, y);
            const float strongest = std::ranges::max(strengths);
            for (int texture = 0; texture < 6; ++texture) {
                const bool present = texture == 0 ? strongest < 14
                                                  : strongest >= 14 && strengths[texture - 1] >
                                                                           nearness[texture - 1] * strongest;
                if (!present) continue;
                counts[texture * 24 + colour_name(hsv(y, x))] += 1;
                total += 1;
            }
        }
    }
    return root_shares(counts, total);
}

// Manjunath and Ma 1996: complex Gabor filters at 4 scales and 6 orientations. Each has a wavelength of 4
// pixels on its own level of a pyramid.
ExtraBytes gabor_texture(const cv::Mat& bgr) {
    ExtraBytes bytes;
    cv::Mat1f grey = grey_of(bgr);
    for (int scale = 0; scale < 4; ++scale, grey = resample(grey, grey.size() / 2)) {
        for (int orientation = 0; orientation < 6; ++orientation) {
            cv::Mat1f parts[2], magnitudes;
            for (int phase = 0; phase < 2; ++phase) {
                cv::Mat1f kernel =
                    cv::getGaborKernel({7, 7}, 1.6, orientation * CV_PI / 6, 4, 1, phase * CV_PI / 2, CV_32F);
                kernel -= cv::mean(kernel);
                cv::filter2D(grey, parts[phase], -1, kernel / cv::norm(kernel, cv::NORM_L1));
            }
            cv::magnitude(parts[0], parts[1], magnitudes);
            add_band(magnitudes, bytes);
        }
    }
    return bytes;
}

// Three levels: the nine detail bands, finest first, and then the remaining approximation.
ExtraBytes wavelet_texture(const cv::Mat& bgr) {
    ExtraBytes bytes;
    cv::Mat1f approximation = grey_of(bgr);
    for (int level = 0; level < 3; ++level) {
        const auto [low, high] = wavelet_step(approximation);
        const auto [smooth, horizontal] = wavelet_step(low);
        const auto [vertical, diagonal] = wavelet_step(high);
        for (const cv::Mat1f& band : {horizontal, vertical, diagonal}) add_band(cv::abs(band), bytes);
        approximation = smooth;
    }
    add_band(cv::abs(approximation / 4), bytes);
    return bytes;
}

}  // namespace fovea
