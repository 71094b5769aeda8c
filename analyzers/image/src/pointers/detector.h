#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "fovea/analysis.h"
#include "network/network.h"

namespace fovea {

/// A pointer candidate at its first step: a peak of the detector. It becomes a VerifiedCandidate, an
/// ExaminedCandidate and, if accepted, a Pointer. The centre of the first pixel is (0.5, 0.5).
struct DetectedCandidate {
    cv::Point2f tip, direction{1, 0};
    float head_size = 0;  ///< See PointerDesign::head_size.
    bool asterisk = false;
    float logit = 0;
};

struct LabelCandidate {
    cv::Rect2f box;
    float logit = 0;
};

struct Detections {
    std::vector<DetectedCandidate> pointers;  ///< The likeliest first.
    std::vector<LabelCandidate> labels;
};

/// The detector is a fully convolutional network in the manner of CenterNet (Zhou et al. 2019). Each of
/// its cells says whether a tip, or the middle of a short label, is near, and describes it.
namespace detector {

constexpr int side = 512;  ///< The longer side of the first scale. The second is a third of it.
constexpr int stride = 8;
constexpr float unit_size = 12;  ///< A size is output as log(pixels / unit_size).
enum Output {
    tip,
    tip_x,
    tip_y,
    direction_x,
    direction_y,
    head_size,
    kinds,
    label = kinds + int(pointer_kind_names.size()),
    label_x,
    label_y,
    label_width,
    label_height,
};

inline cv::Point2f cell_centre(int x, int y) {
    return cv::Point2f(x * stride + 1, y * stride + 1);
}

}  // namespace detector

/// Fills a network's input from 8-bit grey or BGR pixels of the same size: luma and saturation, and with
/// four channels the two opponent colours too.
void fill_input(const cv::Mat& pixels, cv::Mat input);

/// The peaks above `least_logit` in `pixels`, seen at their own scale.
Detections detect_at_scale(const Network& network, const cv::Mat& pixels, float least_logit);

/// The peaks of a whole figure at both scales. The first scale is at least `least_scale` times its size.
/// Where that reduces it, each of `close_ups` that would fit is also searched at full size.
Detections detect(const Network& network, const cv::Mat& picture, float least_logit, double least_scale = 0,
                  const std::vector<cv::Rect>& close_ups = {});

}  // namespace fovea
