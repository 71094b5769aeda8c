#pragma once

// Each returns `weight` times a loss, and writes that product's derivative to `slope`.

#include <algorithm>

#include "network/network.h"

namespace fovea {

/// Cross-entropy of a softmax over `count` logits.
inline float class_loss(const float* logits, float* slopes, int count, int truth, float weight = 1) {
    const std::vector<float> shares = softmax(logits, count);
    for (int i = 0; i < count; ++i) slopes[i] = weight * (shares[i] - float(i == truth));
    return -weight * std::log(shares[truth] + 1e-9F);
}

/// The logistic loss.
inline float binary_loss(float logit, float& slope, bool truth, float weight = 1) {
    slope = weight * (sigmoid(logit) - float(truth));
    return -weight * std::log(sigmoid(truth ? logit : -logit) + 1e-9F);
}

/// The focal loss (Lin et al. 2017) with gamma 1: -(1 - p) log p, where p is the probability of the truth.
inline float focal_loss(float logit, float& slope, bool truth, float weight = 1) {
    const float p = std::max(1e-6F, sigmoid(truth ? logit : -logit));
    slope = (truth ? weight : -weight) * (1 - p) * (p * std::log(p) - (1 - p));
    return -weight * (1 - p) * std::log(p);
}

/// Huber's loss, quadratic within 0.25 of the truth.
inline float regression_loss(float value, float& slope, float truth, float weight = 1) {
    constexpr float knee = 0.25F;
    const float error = value - truth, clipped = std::clamp(error, -knee, knee);
    slope = weight * clipped / knee;
    return slope * (error - clipped / 2);
}

}  // namespace fovea
