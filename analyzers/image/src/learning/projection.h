#pragma once

#include <opencv2/core.hpp>

#include "fovea/bytes.h"

namespace fovea {

/// An affine map of each row of `features`. `projection` has a row for each feature and then one of offsets,
/// and its width is a multiple of product_step. Throws CorruptError if they do not fit.
cv::Mat1f project(const cv::Mat1f& features, const cv::Mat1f& projection);

/// The projection that subtracts the row `mean` and then multiplies by `directions`.
cv::Mat1f centring_projection(const cv::Mat1f& mean, const cv::Mat1f& directions);

/// A projection too large for the cache, kept as bytes: each row is a whole multiple of its own step.
class CompactProjection {
  public:
    CompactProjection() = default;
    explicit CompactProjection(const cv::Mat1f& projection);
    /// Throws CorruptError.
    explicit CompactProjection(ByteReader& reader);
    void write(ByteWriter& writer) const;

    /// As project() does.
    cv::Mat1f operator()(const cv::Mat1f& features) const;

  private:
    cv::Mat1f steps_, offsets_;
    cv::Mat_<std::int8_t> multiples_;
};

}  // namespace fovea
