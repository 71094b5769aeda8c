#pragma once

#include <cstdint>
#include <opencv2/core.hpp>
#include <vector>

#include "fovea/bytes.h"

namespace fovea {

/// Values by row, column and channel. Layers need a number of channels that is a multiple of product_step.
struct FeatureMap {
    cv::Size size;
    int channels = 0;
    cv::Mat1f storage;  ///< Kept from one shape to the next, so it may be longer than the map.

    /// Leaves the values undefined.
    void reshape(cv::Size new_size, int new_channels);
    float* pixel(int index) { return storage[0] + index * channels; }
    const float* pixel(int index) const { return storage[0] + index * channels; }
};

enum class Activation : std::uint8_t { none, relu, hard_swish, hard_sigmoid };

/// A convolution with 8-bit weights: output[n] = activation(bias[n] + scales[n] sum of input[k]
/// weight[k][n]).
struct QuantisedLayer {
    int inputs = 0;   ///< The channels that it reads; for a depthwise layer, the taps of its kernel.
    int outputs = 0;  ///< A multiple of product_step.
    int stride = 1;
    Activation activation = Activation::none;
    std::vector<float> scales, bias;
    /// In strips of product_step outputs, each by input and then output. They stay in the reader's bytes.
    const std::int8_t* weights = nullptr;

    /// Throws CorruptError.
    static QuantisedLayer read(ByteReader& reader);
};

/// A 1 x 1 convolution. With `add`, the result is added to what `output` holds.
void convolve_pointwise(const QuantisedLayer& layer, const FeatureMap& input, FeatureMap& output,
                        bool add = false);

/// Filters each channel by its own square kernel, with zeros beyond the edges.
void convolve_depthwise(const QuantisedLayer& layer, const FeatureMap& input, FeatureMap& output);

/// Writes the mean of each channel over `box`, which is in cells and counts a cell by how much of it it
/// covers. The box must overlap the map.
void pool(const FeatureMap& map, cv::Rect2f box, float* means);

void scale_channels(FeatureMap& map, const float* factors);

}  // namespace fovea
