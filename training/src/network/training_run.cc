#include "network/training_run.h"

#include <algorithm>
#include <utility>

namespace fovea {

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

TrainingRun::TrainingRun(Learner& learner, const Network& network, int batch, cv::Size size)
    : learner_(learner), batch_(batch) {
    ForwardPass pass;
    pass.prepare(network, 1, size);
    const auto batch_of = [&](const cv::Mat& item) {
        return cv::Mat::zeros(batch * item.rows, item.cols, item.type());
    };
    inputs_ = batch_of(pass.input(0));
    outputs_ = batch_of(pass.output(0));
    slopes_ = batch_of(pass.output(0));
    learner.start(network, batch, size);
}

cv::Mat TrainingRun::item_of(const cv::Mat& all, int item) const {
    const int rows = all.rows / batch_;
    return all.rowRange(item * rows, (item + 1) * rows);
}

void TrainingRun::step(float progress, float loss) {
    constexpr float warm_up_steps = 50;
    learner_.update(slopes_, peak_rate * std::min(1.F, ++steps_ / warm_up_steps) * (1 - progress));
    slopes_.reshape(1) = 0;
    recent_loss_ += loss;
    ++recent_steps_;
}

float TrainingRun::recent_loss() {
    return float(std::exchange(recent_loss_, 0) / (std::exchange(recent_steps_, 0) * batch_));
}

}  // namespace fovea
