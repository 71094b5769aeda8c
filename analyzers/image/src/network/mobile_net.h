#pragma once

#include <optional>
#include <string_view>

#include "network/quantised_layer.h"

namespace fovea {

/// MobileNetV3 (Howard et al. 2019) without its classifier, as training/python exports it.
class MobileNet {
  public:
    struct Features {
        std::vector<FeatureMap> maps;  ///< The last at each of the strides 8, 16 and 32.
        cv::Mat1f hidden;              ///< One row, for the whole picture.
    };

    /// `bytes` must outlive it. Throws CorruptError.
    explicit MobileNet(std::string_view bytes);

    /// From 8-bit BGR. Thread-safe.
    Features run(const cv::Mat3b& bgr) const;

  private:
    struct Block {
        std::optional<QuantisedLayer> expand;
        std::optional<std::pair<QuantisedLayer, QuantisedLayer>> excitation;  ///< Squeeze, then excite.
        QuantisedLayer depthwise, project;
        bool residual = false, mapped = false;
    };

    QuantisedLayer stem_, last_, hidden_;
    std::vector<Block> blocks_;
};

}  // namespace fovea
