#pragma once

#include "network/learner.h"

namespace fovea {

/// Gives a network's layers their first weights.
void initialise(Network& network, cv::RNG& random);

/// The batches and learning rates with which a Learner trains one network. For each batch: fill every
/// input(), call forward(), write the loss's derivatives into slope(), and call step().
class TrainingRun {
  public:
    TrainingRun(Learner& learner, const Network& network, int batch, cv::Size size);

    cv::Mat input(int item) { return item_of(inputs_, item); }
    void forward() { learner_.forward(inputs_, outputs_); }
    cv::Mat output(int item) { return item_of(outputs_, item); }
    /// Shaped like output(item), and zero after each step.
    cv::Mat slope(int item) { return item_of(slopes_, item); }
    /// `progress` runs from 0 to 1 over the training and sets the learning rate.
    void step(float progress, float loss);
    /// The mean loss of an item since the last call.
    float recent_loss();

    float peak_rate = 0.008F;

  private:
    cv::Mat item_of(const cv::Mat& all, int item) const;

    Learner& learner_;
    int batch_, steps_ = 0, recent_steps_ = 0;
    double recent_loss_ = 0;
    cv::Mat inputs_, outputs_, slopes_;
};

}  // namespace fovea
