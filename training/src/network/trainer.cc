#include "network/trainer.h"

#include <algorithm>

#include "network/product.h"

namespace fovea {
namespace {

std::vector<int> multiples(int count, int step) {
    std::vector<int> values(count);
    for (int i = 0; i < count; ++i) values[i] = i * step;
    return values;
}

cv::Mat1f times(const cv::Mat1f& left, const cv::Mat1f& right, bool transpose_left = false) {
    std::vector<int> rows = multiples(left.rows, left.cols), columns = multiples(left.cols, 1);
    if (transpose_left) std::swap(rows, columns);
    cv::Mat1f result(int(rows.size()), right.cols, 0.F);
    multiply({left[0], rows, columns, right[0], right.cols, result[0],
              multiples(result.rows, result.cols).data()});
    return result;
}

/// Muon's step (Jordan et al. 2024): five Newton-Schulz iterations, X <- X (a + b X'X + c (X'X)^2), bring
/// every singular value near 1. Small networks then learn several times as fast as under Adam.
cv::Mat1f orthogonalised(cv::Mat1f x) {
    x *= 1 / (cv::norm(x) + 1e-12);
    for (int i = 0; i < 5; ++i) {
        const cv::Mat1f gram = times(x, x, true);
        cv::Mat1f polynomial(2.0315 * times(gram, gram) - 4.775 * gram);
        polynomial.diag() += 3.4445;
        x = times(x, polynomial);
    }
    return x;
}

}  // namespace

void initialise(Network& network, cv::RNG& random) {
    int channels = network.inputs;
    for (Layer& layer : network.layers) {
        layer.weights.create(layer.kernel.area() * channels, layer.outputs);
        layer.bias = cv::Mat1f(1, layer.outputs, 0.F);
        const bool last = &layer == &network.layers.back();
        // A layer that keeps its input's shape starts near the identity, as a residual block does.
        const bool keeps_shape = !last && channels == layer.outputs && layer.stride == 1 && layer.padding > 0;
        const double gain = last ? 0.1 : keeps_shape ? 0.5 : 1;
        random.fill(layer.weights, cv::RNG::NORMAL, 0, gain * std::sqrt(2.0 / layer.weights.rows));
        for (int c = 0; keeps_shape && c < channels; ++c)
            layer.weights(layer.kernel.area() / 2 * channels + c, c) += 0.8F;
        channels = layer.outputs;
    }
}

Trainer::Trainer(Network& network, int batch, cv::Size size) : network_(network) {
    pass.prepare(network, batch, size);
    const auto zeros = [](cv::Size shape) { return Moments{{shape, 0.F}, {shape, 0.F}, {shape, 0.F}}; };
    for (const Layer& layer : network.layers) {
        weights_.push_back(zeros(layer.weights.size()));
        biases_.push_back(zeros(layer.bias.size()));
        slopes_.emplace_back(int(pass.maps_[weights_.size()].pixels.size()), layer.outputs, 0.F);
    }
}

cv::Mat Trainer::slope(int item) {
    const ForwardPass::Map& map = pass.maps_.back();
    return {map.size, CV_32FC(map.channels), slopes_.back()[item * map.size.area()]};
}

void Trainer::find_gradients(int layer) {
    const ForwardPass::Map& map = pass.maps_[layer];
    const cv::Mat1f& slopes = slopes_[layer];
    cv::Mat1f& gradient = weights_[layer].gradient = 0;
    const std::vector<int> rows = multiples(gradient.rows, gradient.cols);
    constexpr int block = 128;  // Pixels whose slopes stay in the first cache.
    for (int first = 0; first < slopes.rows; first += block) {
        const auto windows = std::span(map.windows).subspan(first, std::min(block, slopes.rows - first));
        multiply({map.values[0], map.taps, windows, slopes[first], slopes.cols, gradient[0], rows.data()});
    }
    const float one = 1;
    const std::vector<int> origin(slopes.rows, 0);
    biases_[layer].gradient = 0;
    multiply({&one,
              {origin.data(), 1},
              origin,
              slopes[0],
              slopes.cols,
              biases_[layer].gradient[0],
              origin.data()});
}

void Trainer::pass_back(int layer) {
    const ForwardPass::Map& map = pass.maps_[layer];
    const cv::Mat1f &slopes = slopes_[layer], &weights = network_.layers[layer].weights;
    const int channels = map.channels;
    if (spread_.cols < map.values.cols) spread_.create(1, map.values.cols);
    std::fill_n(spread_[0], map.values.cols, 0.F);
    std::vector<cv::Mat1f> transposed;
    for (int tap = 0; tap < weights.rows; tap += channels)
        transposed.emplace_back(weights.rowRange(tap, tap + channels).t());
    constexpr int block = 64;
    const std::vector<int> rows = multiples(block, slopes.cols), columns = multiples(slopes.cols, 1);
    for (int first = 0; first < slopes.rows; first += block) {
        const auto some_rows = std::span(rows).first(std::min(block, slopes.rows - first));
        for (size_t tap = 0; tap < transposed.size(); ++tap) {
            multiply({slopes[first], some_rows, columns, transposed[tap][0], channels,
                      spread_[0] + map.taps[tap * channels], &map.windows[first]});
        }
    }
    float* earlier = slopes_[layer - 1][0];
    for (const int pixel : map.pixels) {
        const float *value = map.values[0] + pixel, *slope = spread_[0] + pixel;
        for (int c = 0; c < channels; ++c) {
            const float passed = slope[c];
            earlier[c] = value[c] > 0 ? passed : 0;
        }
        earlier += channels;
    }
}

void Trainer::back_propagate() {
    for (int layer = int(slopes_.size()) - 1; layer >= 0; --layer) {
        find_gradients(layer);
        if (layer > 0) pass_back(layer);
    }
    slopes_.back() = 0;
}

/// Kingma and Ba 2015.
void Trainer::adam(cv::Mat1f& values, Moments& moments, float rate) const {
    const float correction = std::sqrt(1 - std::pow(0.99F, steps_)) / (1 - std::pow(0.9F, steps_));
    for (size_t i = 0; i < values.total(); ++i) {
        const float gradient = moments.gradient[0][i];
        const float mean = moments.mean[0][i] += 0.1F * (gradient - moments.mean[0][i]);
        const float square = moments.square[0][i] += 0.01F * (gradient * gradient - moments.square[0][i]);
        values[0][i] -= rate * correction * mean / (std::sqrt(square) + 1e-8F);
    }
}

void Trainer::step(float progress) {
    back_propagate();
    ++steps_;
    const float rate = peak_rate * std::min(1.F, steps_ / 50.F) * (1 - progress);
    for (size_t i = 0; i < weights_.size(); ++i) {
        Layer& layer = network_.layers[i];
        Moments& moments = weights_[i];
        adam(layer.bias, biases_[i], rate / 4);
        if (i + 1 == weights_.size()) {
            adam(layer.weights, moments, rate / 4);
            continue;
        }
        constexpr double momentum = 0.9;
        cv::scaleAdd(moments.mean, momentum, moments.gradient, moments.mean);
        cv::scaleAdd(moments.mean, momentum, moments.gradient, moments.gradient);
        cv::addWeighted(layer.weights, 1 - rate * weight_decay, orthogonalised(moments.gradient), -rate, 0,
                        layer.weights);
    }
}

float class_loss(const float* logits, float* slopes, int count, int truth, float weight) {
    const std::vector<float> shares = softmax(logits, count);
    for (int i = 0; i < count; ++i) slopes[i] = weight * (shares[i] - float(i == truth));
    return -weight * std::log(shares[truth] + 1e-9F);
}

float binary_loss(float logit, float& slope, bool truth, float weight) {
    slope = weight * (sigmoid(logit) - float(truth));
    return -weight * std::log(sigmoid(truth ? logit : -logit) + 1e-9F);
}

float regression_loss(float value, float& slope, float truth, float weight) {
    constexpr float knee = 0.25F;
    const float error = value - truth, clipped = std::clamp(error, -knee, knee);
    slope = weight * clipped / knee;
    return slope * (error - clipped / 2);
}

}  // namespace fovea
