#include "words/line_frame.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace fovea {

Box LineFrame::box() const {
    const cv::Point2f a = along * length, b = down() * height;
    return {origin.x + std::min(a.x, 0.F) + std::min(b.x, 0.F),
            origin.y + std::min(a.y, 0.F) + std::min(b.y, 0.F),
            origin.x + std::max(a.x, 0.F) + std::max(b.x, 0.F),
            origin.y + std::max(a.y, 0.F) + std::max(b.y, 0.F)};
}

cv::Mat1b LineFrame::cut(const cv::Mat1b& grey, cv::Point2f scale, cv::Size margin) const {
    const cv::Size size(cvRound(length * scale.x) + 2 * margin.width,
                        cvRound(height * scale.y) + 2 * margin.height);
    // Large print is sampled more finely and then averaged, so that its thin strokes survive.
    const int finer = std::clamp(cvCeil(0.75F / scale.y), 1, 4);
    const cv::Point2f across = along / (scale.x * finer), below = down() / (scale.y * finer);
    const cv::Point2f first = origin + across * (0.5F - margin.width * finer) +
                              below * (0.5F - margin.height * finer) - cv::Point2f(0.5F, 0.5F);
    cv::Mat1b patch;
    cv::warpAffine(grey, patch, cv::Matx23f(across.x, below.x, first.x, across.y, below.y, first.y),
                   size * finer, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
    if (finer > 1) cv::resize(patch, patch, size, 0, 0, cv::INTER_AREA);
    if (!light) cv::bitwise_not(patch, patch);
    cv::normalize(patch, patch, 0, 255, cv::NORM_MINMAX);
    return patch;
}

}  // namespace fovea
