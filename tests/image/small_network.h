#pragma once

#include "network/network.h"

namespace fovea::test {

/// Four layers of different kernels, strides and dilations, with random weights.
inline Network small_network() {
    Network network{3, {{16, {4, 4}, 2}, {48, {3, 3}, 1, 2, 2}, {64, {3, 2}, 2}, {16, {1, 1}, 1, 0}}};
    cv::RNG random(7);
    int inputs = network.inputs;
    for (Layer& layer : network.layers) {
        layer.weights.create(layer.kernel.area() * inputs, layer.outputs);
        layer.bias.create(1, layer.outputs);
        random.fill(layer.weights, cv::RNG::NORMAL, 0, std::sqrt(2.0 / layer.weights.rows));
        random.fill(layer.bias, cv::RNG::NORMAL, 0, 0.1);
        inputs = layer.outputs;
    }
    return network;
}

inline cv::Mat noise(cv::Size size, int channels, int seed) {
    cv::Mat values(size.height, size.width * channels, CV_32F);
    cv::RNG(seed).fill(values, cv::RNG::NORMAL, 0, 1);
    return values.reshape(channels);
}

}  // namespace fovea::test
