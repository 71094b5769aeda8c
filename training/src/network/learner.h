#pragma once

#include <memory>

#include "network/network.h"

namespace fovea {

/// Holds the weights of one network at a time, and does its forward pass, backward pass and update.
/// A batch is one dense float matrix, with its items stacked from top to bottom.
class Learner {
  public:
    virtual ~Learner() = default;

    /// Starts from `network`, with a new optimiser, on batches of `batch` pictures of `size`.
    virtual void start(const Network& network, int batch, cv::Size size) = 0;
    /// `outputs` already has the right shape.
    virtual void forward(const cv::Mat& inputs, cv::Mat& outputs) = 0;
    /// `slopes` are the loss's derivatives by the last outputs.
    virtual void update(const cv::Mat& slopes, float learning_rate) = 0;
    virtual Network network() = 0;
};

/// PyTorch, in a child process of the interpreter `python`. Throws Error, saying what to install.
std::unique_ptr<Learner> pytorch_learner(const std::string& python);

}  // namespace fovea
