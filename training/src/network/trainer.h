#pragma once

#include "network/network.h"

namespace fovea {

/// Gives a network's layers their first weights.
void initialise(Network& network, cv::RNG& random);

/// Back-propagation and the optimiser. For each batch: fill the pass's inputs, run it, write the loss's
/// derivatives into slope(), and call step().
class Trainer {
  public:
    Trainer(Network& network, int batch, cv::Size size);

    /// Shaped like pass.output(item), and zero after each step.
    cv::Mat slope(int item);
    /// `progress` runs from 0 to 1 over the training and sets the learning rate.
    void step(float progress);

    /// The part of step() that finds the loss's derivatives by each layer's weights.
    void back_propagate();
    const cv::Mat1f& weight_gradient(int layer) const { return weights_[layer].gradient; }

    ForwardPass pass;
    float peak_rate = 0.008F;
    float weight_decay = 0.03F;

  private:
    struct Moments {
        cv::Mat1f gradient, mean, square;
    };
    void find_gradients(int layer);
    void pass_back(int layer);
    void adam(cv::Mat1f& values, Moments& moments, float rate) const;

    Network& network_;
    std::vector<Moments> weights_, biases_;
    std::vector<cv::Mat1f> slopes_;  ///< By each layer's output: a row for each pixel.
    cv::Mat1f spread_;
    int steps_ = 0;
};

/// Cross-entropy of a softmax over `count` logits. Writes `weight` times its derivatives to `slopes`.
float class_loss(const float* logits, float* slopes, int count, int truth, float weight = 1);

/// The logistic loss. Writes `weight` times its derivative to `slope`.
float binary_loss(float logit, float& slope, bool truth, float weight = 1);

/// Huber's loss, quadratic within 0.25 of the truth. Writes `weight` times its derivative to `slope`.
float regression_loss(float value, float& slope, float truth, float weight = 1);

}  // namespace fovea
