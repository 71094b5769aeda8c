#include "learning/patch_features.h"

#include <bit>
#include <opencv2/imgproc.hpp>

#include "decode/decode_image.h"
#include "learning/kernels.h"
#include "learning/projection.h"
#include "network/product.h"

namespace fovea {
namespace {

/// The root of the mean excess over `threshold` of each response and of its negative; a row for each cell.
cv::Mat1f pooled(const cv::Mat& responses, cv::Size grid, float threshold) {
    const int words = responses.channels();
    cv::Mat1f sums(grid.area(), 2 * words, 0.F);
    for (int y = 0; y < responses.rows; ++y) {
        const int row = (2 * y + 1) * grid.height / (2 * responses.rows);
        for (int column = 0; column < grid.width; ++column) {
            const auto edge = [&](int i) {
                return (2 * i * responses.cols + grid.width - 1) / (2 * grid.width);
            };
            add_excesses(responses.ptr<float>(y, edge(column)), edge(column + 1) - edge(column), words,
                         threshold, sums[row * grid.width + column]);
        }
    }
    sums *= static_cast<double>(grid.area()) / responses.total();
    cv::sqrt(sums, sums);
    return sums;
}

cv::Size block_grid(const cv::Mat& responses) {
    return responses.size() / 3;
}

/// The cells, which show layout, and each word's strongest cell, which shows texture wherever it lies.
void add_groups(const cv::Mat1f& cells, float weight, std::vector<FeatureGroup>& groups) {
    groups.push_back({cells.reshape(1, 1), weight});
    if (cells.rows < 6) return;
    cv::Mat1f strongest;
    cv::reduce(cells, strongest, 0, cv::REDUCE_MAX);
    groups.push_back({strongest, weight / 3});
}

/// Shares one count between the two bins on either side of `place`.
template <class Add>
void spread(float place, int bins, Add add) {
    place = std::clamp(place, 0.F, bins - 1.001F);
    const int bin = static_cast<int>(place);
    add(bin, 1 - (place - bin));
    add(bin + 1, place - bin);
}

/// Patches lose their mean, so tone and colour have features of their own.
void add_tone_features(const Tile& tile, std::vector<FeatureGroup>& groups) {
    constexpr int side = 36, tones = 10, hues = 7;
    const cv::Mat1b grey = tile.at(side, false);
    const cv::Mat3b colour = tile.at(side, true);
    cv::Mat1f thumbnail(12, 6, 0.F), layout(6, tones, 0.F), palette(3, hues * hues, 0.F);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int folded = std::min(x, side - 1 - x), tone = grey(y, x);
            thumbnail(y / 3, folded / 3) += tone / (18.F * 255);
            spread(tone * (tones - 1) / 255.F, tones,
                   [&](int bin, float share) { layout(y / 12 * 2 + folded / 10, bin) += share; });
            // The bins are finest near grey.
            const auto place = [](float chroma) { return 3 + 3.6F * chroma / (std::abs(chroma) + 30); };
            const cv::Vec3b& bgr = colour(y, x);
            spread(place(bgr[2] - bgr[1]), hues, [&](int red, float outer) {
                spread(place(bgr[1] - bgr[0]), hues, [&](int yellow, float inner) {
                    palette(tone / 86, red * hues + yellow) += outer * inner;
                });
            });
        }
    }
    cv::sqrt(layout / 216, layout);
    cv::sqrt(palette / (side * side), palette);
    groups.insert(
        groups.end(),
        {{thumbnail.reshape(1, 1), 0.3F}, {layout.reshape(1, 1), 0.5F}, {palette.reshape(1, 1), 0.5F}});
}

}  // namespace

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

Tile::Tile(const cv::Mat& bgr) {
    cv::Mat grey;
    cv::cvtColor(bgr, grey, cv::COLOR_BGR2GRAY);
    greys_[0] = resample_quickly(grey, {tile_side, tile_side});
    for (size_t i = 1; i < greys_.size(); ++i) greys_[i] = resample(greys_[i - 1], greys_[i - 1].size() / 2);
    colours_[2] = resample_quickly(bgr, greys_[2].size());
    for (size_t i = 3; i < colours_.size(); ++i) colours_[i] = resample(colours_[i - 1], greys_[i].size());
}

const cv::Mat& Tile::at(int side, bool colour) const {
    return (colour ? colours_ : greys_).at(std::countr_zero(static_cast<unsigned>(tile_side / side)));
}

cv::Mat tile_half(const Tile& tile, const PatchScale& scale, bool mirrored) {
    const cv::Mat& whole = tile.at(scale.side, scale.colour);
    // A grid of three has a middle column, which both halves see.
    const int width = (scale.grid == 3 ? scale.side * 2 / 3 : scale.side / 2) + scale.layout.patch / 2 + 1;
    cv::Mat half;
    if (mirrored) cv::flip(whole.colRange(scale.side - width, scale.side), half, 1);
    (mirrored ? half : whole.colRange(0, width)).convertTo(half, CV_32F);
    return half;
}

cv::Mat patch_responses(const cv::Mat& map, const PatchLayout& layout, const cv::Mat1f& words) {
    const int channels = map.channels(), run = layout.patch * channels, count = run * layout.patch;
    const cv::Size size((map.cols - layout.patch) / layout.stride + 1,
                        (map.rows - layout.patch) / layout.stride + 1);
    cv::Mat responses(size, CV_32FC(words.cols));
    std::vector<int> patches(size.area()), results(size.area()), taps(count);
    for (int i = 0; i < count; ++i) taps[i] = i / run * map.step1() + i % run;
    for (int y = 0, i = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x, ++i) {
            patches[i] = (y * map.step1() + x * channels) * layout.stride;
            results[i] = i * words.cols;
        }
    }
    // The words have no mean, so a patch's own need not be taken out.
    const std::vector<float> zeros(words.cols);
    multiply({map.ptr<float>(), patches, taps, words[0], words.cols, responses.ptr<float>(), results.data(),
              zeros.data()});

    cv::Mat1d sums, squares;
    cv::integral(map.reshape(1), sums, squares, CV_64F, CV_64F);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int top = y * layout.stride, left = x * layout.stride * channels,
                      bottom = top + layout.patch;
            const auto mean = [&](const cv::Mat1d& s) {
                return (s(bottom, left + run) - s(bottom, left) - s(top, left + run) + s(top, left)) / count;
            };
            const float scale = 1 / std::sqrt(static_cast<float>(mean(squares) - mean(sums) * mean(sums)) +
                                              layout.contrast_floor);
            float* response = responses.ptr<float>(y, x);
            for (int k = 0, end = words.cols; k < end; ++k) response[k] *= scale;
        }
    }
    return responses;
}

cv::Mat1f block_responses(const cv::Mat& responses) {
    return pooled(responses, block_grid(responses), 0.5F);
}

cv::Mat second_layer_input(const cv::Mat& responses, const PatchDictionary& dictionary) {
    return cv::Mat(project(block_responses(responses), dictionary.reduction))
        .reshape(second_layer_channels, block_grid(responses).height);
}

// Coates and Ng, "Learning feature representations with k-means" (2012): contrast-normalised, whitened
// patches are matched to a k-means dictionary, soft-thresholded and pooled on a grid. Two scales have a
// second such layer.
std::vector<FeatureGroup> tile_features(const Tile& tile, const std::vector<PatchDictionary>& dictionaries) {
    std::vector<FeatureGroup> groups;
    for (size_t i = 0; i < patch_scales.size(); ++i) {
        const PatchScale& scale = patch_scales[i];
        const cv::Size grid((scale.grid + 1) / 2, scale.grid);
        cv::Mat1f first[2], second[2];
        for (const int side : {0, 1}) {
            const cv::Mat responses =
                patch_responses(tile_half(tile, scale, side == 1), scale.layout, dictionaries.at(i).words);
            first[side] = pooled(responses, grid, scale.layout.threshold);
            if (!scale.deep) continue;
            const cv::Mat input = second_layer_input(responses, dictionaries[i]);
            second[side] = pooled(patch_responses(input, second_layer, dictionaries[i].second_words), grid,
                                  second_layer.threshold);
        }
        add_groups(first[0] + first[1], scale.weight, groups);
        if (scale.deep) add_groups(second[0] + second[1], 1.5F * scale.weight, groups);
    }
    add_tone_features(tile, groups);
    return groups;
}

cv::Mat1f joined(const std::vector<FeatureGroup>& groups) {
    std::vector<cv::Mat> parts(groups.size());
    std::ranges::transform(groups, parts.begin(), &FeatureGroup::values);
    cv::Mat1f row;
    cv::hconcat(parts, row);
    return row;
}

}  // namespace fovea
