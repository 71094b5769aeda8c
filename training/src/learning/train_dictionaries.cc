#include "learning/train_dictionaries.h"

#include "learning/matrices.h"
#include "learning/projection.h"
#include "network/product.h"

namespace fovea {
namespace {

constexpr int samples_per_tile = 50;

void add_sample(const cv::Mat1f& rows, cv::RNG& random, cv::Mat1f& sample) {
    for (int i = 0; i < samples_per_tile; ++i) sample.push_back(rows.row(random.uniform(0, rows.rows)));
}

/// The contrast-normalised patches themselves, a row each: the responses to words that only take out the
/// mean.
cv::Mat1f patches_of(const cv::Mat& map, const PatchLayout& layout) {
    const int count = layout.patch * layout.patch * map.channels();
    const cv::Mat responses =
        patch_responses(map, layout, cv::Mat1f::eye(count, cv::alignSize(count, product_step)) - 1.0 / count);
    return responses.reshape(1, responses.total()).colRange(0, count);
}

/// Whitening, and then k-means on directions without their sign.
cv::Mat1f learn_words(const cv::Mat1f& patches, int count, cv::RNG& random) {
    constexpr float variance_floor = 0.1F;
    const int dimensions = std::min(patches.cols - 4, 96);
    const Axes axes = leading_axes(cross_product(patches, patches) / patches.rows, dimensions);
    const cv::Mat1f whitener = scaled_directions(axes, -0.5F, variance_floor);
    const cv::Mat1f whitened = matrix_product(patches, whitener);
    cv::Mat1f words(count, dimensions);
    random.fill(words, cv::RNG::NORMAL, 0, 1);
    for (int round = 0; round < 12; ++round) {
        words = unit_rows(words);
        const cv::Mat1f matches = matrix_product(whitened, words.t());
        for (int i = 0; i < matches.rows; ++i) {
            const float* best = std::ranges::max_element(matches[i], matches[i] + count, {},
                                                         [](float v) { return std::abs(v); });
            float* word = words[best - matches[i]];
            for (int c = 0; c < dimensions; ++c) word[c] += *best * whitened(i, c);
        }
    }
    return matrix_product(whitener, unit_rows(words).t());
}

}  // namespace

std::vector<PatchDictionary> train_dictionaries(const std::vector<Tile>& tiles, cv::RNG& random) {
    std::vector<PatchDictionary> dictionaries;
    for (const PatchScale& scale : patch_scales) {
        const auto sample_of = [&](auto rows_of) {
            cv::Mat1f sample;
            for (const Tile& tile : tiles)
                add_sample(rows_of(tile_half(tile, scale, random.uniform(0, 2) == 0)), random, sample);
            return sample;
        };
        PatchDictionary& dictionary = dictionaries.emplace_back();
        dictionary.words =
            learn_words(sample_of([&](const cv::Mat& half) { return patches_of(half, scale.layout); }),
                        scale.layout.words, random);
        if (!scale.deep) continue;

        const auto responses_of = [&](const cv::Mat& half) {
            return patch_responses(half, scale.layout, dictionary.words);
        };
        cv::Mat1f blocks =
            sample_of([&](const cv::Mat& half) { return block_responses(responses_of(half)); });
        const cv::Mat1f mean = column_means(blocks);
        blocks = centred(blocks, mean);
        const Axes axes = leading_axes(cross_product(blocks, blocks) / blocks.rows, second_layer_channels);
        dictionary.reduction = centring_projection(mean, scaled_directions(axes, -0.25F));
        const cv::Mat1f patches = sample_of([&](const cv::Mat& half) {
            return patches_of(second_layer_input(responses_of(half), dictionary), second_layer);
        });
        dictionary.second_words = learn_words(patches, second_layer.words, random);
    }
    return dictionaries;
}

}  // namespace fovea
