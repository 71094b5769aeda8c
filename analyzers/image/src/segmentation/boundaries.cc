#include "segmentation/boundaries.h"

#include <bit>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "decode/decode_image.h"

namespace fovea {
namespace {

constexpr float chroma_weight = 2.5F, texture_weight = 40;
constexpr float half_strength = 6, surround_weight = 1.5F;

struct Gradient {
    cv::Mat1f across, down;
};

/// Adds the squares of a plane's Sobel derivatives, scaled so that a step of 1 gives `weight`.
void add_squared_gradient(const cv::Mat1f& plane, float weight, Gradient& sum) {
    const cv::Mat1f padded = with_margin(plane);
    const float scale = weight / 4;
    for (int y = 0; y < plane.rows; ++y) {
        const float *above = padded[y], *row = padded[y + 1], *below = padded[y + 2];
        float* __restrict across = sum.across[y], * __restrict down = sum.down[y];
        for (int x = 0, end = plane.cols; x < end; ++x) {
            const float falling = below[x + 2] - above[x], rising = above[x + 2] - below[x];
            const float dx = (falling + rising + 2 * (row[x + 2] - row[x])) * scale;
            const float dy = (falling - rising + 2 * (below[x + 1] - above[x + 1])) * scale;
            across[x] += dx * dx;
            down[x] += dy * dy;
        }
    }
}

Gradient gradient_of(const std::vector<cv::Mat1f>& lab, const cv::Mat1f& texture) {
    Gradient sum{cv::Mat1f::zeros(lab[0].size()), cv::Mat1f::zeros(lab[0].size())};
    for (size_t c = 0; c < lab.size(); ++c) add_squared_gradient(lab[c], c == 0 ? 1 : chroma_weight, sum);
    if (!texture.empty()) add_squared_gradient(texture, texture_weight, sum);
    cv::sqrt(sum.across, sum.across);
    cv::sqrt(sum.down, sum.down);
    return sum;
}

cv::Mat1f smoothed(const cv::Mat1f& plane, int side) {
    cv::Mat1f result;
    cv::GaussianBlur(plane, result, {side, side}, 0, 0, cv::BORDER_REPLICATE);
    return result;
}

}  // namespace

// The multi-scale cue mPb of Arbelaez, Maire, Fowlkes and Malik, "From contours to regions" (CVPR 2009), with
// derivatives on a pyramid in place of half-disc histograms. At each of three octaves the gradient is the
// Euclidean norm over L*, a*, b* and (but for the finest) texture. With g their mean, the strength is
//     g / (g + half_strength + surround_weight * s),
// where s is the mean finest gradient nearby: like a histogram difference it saturates, and is weak in
// texture.
Boundaries find_boundaries(const WorkingPicture& picture) {
    const cv::Size size = picture.size();
    const Gradient fine = gradient_of(picture.pyramid[0], {});
    cv::Mat1f magnitude;
    cv::magnitude(fine.across, fine.down, magnitude);

    // Taking logarithms before the mean keeps a single strong edge from passing for texture.
    cv::Mat1f texture;
    cv::log(resample(magnitude, size / 2) + 1, texture);
    texture = smoothed(texture * 0.25, 3);
    const cv::Mat1f coarse_texture = resample(texture, size / 4);
    const Gradient middle = gradient_of(picture.pyramid[1], texture);
    const Gradient coarse = gradient_of(picture.pyramid[2], coarse_texture);
    cv::Mat1f surround;
    cv::exp(smoothed(coarse_texture, 5) * 4, surround);
    surround = resample((surround - 1) * surround_weight + half_strength, size);

    const auto combined = [&](cv::Mat1f Gradient::*part) {
        cv::Mat1f sum = resample(middle.*part + resample(coarse.*part, size / 2), size);
        float* __restrict value = sum[0];
        const float *finest = (fine.*part)[0], *damping = surround[0];
        for (size_t i = 0, end = sum.total(); i < end; ++i) {
            const float mean = (value[i] + finest[i]) / 3;
            value[i] = mean / (mean + damping[i]);
        }
        return sum;
    };
    return {combined(&Gradient::across), combined(&Gradient::down), smoothed(magnitude, 3),
            resample(texture, size)};
}

// Each pixel drains to a lower one of its four neighbours: the one least in height plus difference in
// lightness, so that a pixel on a ridge joins the side that it resembles. Flat ground drains up or left.
int label_basins(const cv::Mat1f& relief, const cv::Mat1f& lightness, cv::Mat1i& labels) {
    constexpr float flat = 0.5F, wall = 1e9F;
    const int width = relief.cols;
    cv::Mat1f heights;
    cv::copyMakeBorder(cv::max(relief, flat), heights, 1, 1, 1, 1, cv::BORDER_CONSTANT, wall);
    const cv::Mat1f tones = with_margin(lightness);
    cv::Mat1i outlets(relief.size());
    for (int y = 0; y < relief.rows; ++y) {
        const float *height = heights[y + 1] + 1, *tone = tones[y + 1] + 1;
        int* __restrict outlet = outlets[y];
        for (int x = 0; x < width; ++x) {
            float least = wall;
            int step = 0;
            const auto consider = [&](int padded_offset, int offset) {
                const float there = height[x + padded_offset];
                const float cost = there + std::abs(tone[x + padded_offset] - tone[x]);
                const int better = static_cast<int>(offset < 0 ? there <= height[x] : there < height[x]) &
                                   static_cast<int>(cost < least);
                step += (offset - step) & -better;
                least = std::bit_cast<float>((std::bit_cast<int>(cost) & -better) |
                                             (std::bit_cast<int>(least) & (better - 1)));
            };
            consider(-width - 2, -width);
            consider(-1, -1);
            consider(1, 1);
            consider(width + 2, width);
            outlet[x] = y * width + x + step;
        }
    }

    // Pointer jumping (outlet = outlet[outlet]), in sweeps of alternate direction, has no branch to
    // mispredict.
    int* outlet = outlets[0];
    const int total = static_cast<int>(outlets.total());
    for (int moved = 1; moved != 0;) {
        for (int i = 0; i < total; ++i) outlet[i] = outlet[outlet[i]];
        for (int i = total - 1; i >= 0; --i) outlet[i] = outlet[outlet[i]];
        moved = 0;
        for (int i = 0; i < total; ++i) moved |= outlet[i] ^ outlet[outlet[i]];
    }
    labels.create(relief.size());
    int* label = labels[0];
    int count = 0;
    for (int i = 0; i < total; ++i) {
        label[i] = count;
        count += static_cast<int>(outlet[i] == i);
    }
    for (int i = 0; i < total; ++i) label[i] = label[outlet[i]];
    return count;
}

}  // namespace fovea
