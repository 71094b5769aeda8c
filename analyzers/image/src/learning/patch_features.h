#pragma once

#include <array>
#include <opencv2/core.hpp>
#include <vector>

namespace fovea {

/// A tile is a picture's content, without plain borders, stretched to a square of this side.
constexpr int tile_side = 288;

/// The part of 8-bit BGR pixels that is left when black or white rows and columns are taken off its edges.
cv::Rect content_box(const cv::Mat& pixels);

/// A tile at each size that its features need.
class Tile {
  public:
    /// From 8-bit BGR that is all content.
    explicit Tile(const cv::Mat& bgr);

    /// `side` is tile_side over a power of two; in colour, at most a quarter of it.
    const cv::Mat& at(int side, bool colour) const;

  private:
    std::array<cv::Mat, 5> greys_, colours_;
};

/// How the patches of one dictionary are taken and pooled.
struct PatchLayout {
    int patch, stride;
    float contrast_floor;  ///< Added to a patch's variance before it is divided out.
    int words;
    float threshold;  ///< A response counts by how far it exceeds this.
};

struct PatchScale {
    int side;
    bool colour;
    PatchLayout layout;
    int grid;      ///< Responses are pooled on this many cells a side.
    bool deep;     ///< It also feeds a second layer.
    float weight;  ///< Its share of the variance of all the features.
};

constexpr std::array<PatchScale, 6> patch_scales{{{288, false, {6, 8, 4, 96, 1.5F}, 1, false, 1},
                                                  {144, false, {6, 3, 10, 96, 1.5F}, 2, true, 1},
                                                  {72, false, {6, 2, 10, 96, 1.5F}, 3, true, 1},
                                                  {36, false, {6, 1, 10, 96, 1.5F}, 3, false, 1},
                                                  {18, false, {5, 1, 10, 48, 1}, 3, false, 0.5F},
                                                  {72, true, {4, 2, 30, 96, 1.5F}, 1, true, 0.6F}}};
constexpr PatchLayout second_layer{3, 1, 0.02F, 128, 1};
constexpr int second_layer_channels = 32;

/// What is learned, without labels, for one scale. The last two are empty unless it is deep.
struct PatchDictionary {
    cv::Mat1f words;         ///< A whitened filter in each column.
    cv::Mat1f reduction;     ///< A projection of locally pooled responses to the second layer's channels.
    cv::Mat1f second_words;  ///< Filters over those.
};

/// The left part of a tile at one scale, or its right part mirrored, as floats.
cv::Mat tile_half(const Tile& tile, const PatchScale& scale, bool mirrored);

/// A map with a channel for each column of `words`: its product with the contrast-normalised patch there.
cv::Mat patch_responses(const cv::Mat& map, const PatchLayout& layout, const cv::Mat1f& words);

/// The responses pooled over each 3 x 3 block: what the second layer's reduction takes, a row for each block.
cv::Mat1f block_responses(const cv::Mat& responses);
cv::Mat second_layer_input(const cv::Mat& responses, const PatchDictionary& dictionary);

struct FeatureGroup {
    cv::Mat1f values;  ///< One row.
    float weight;
};

/// All of a tile's features. They are the same for its mirror image.
std::vector<FeatureGroup> tile_features(const Tile& tile, const std::vector<PatchDictionary>& dictionaries);
cv::Mat1f joined(const std::vector<FeatureGroup>& groups);

}  // namespace fovea
