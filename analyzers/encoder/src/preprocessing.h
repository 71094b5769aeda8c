#pragma once

#include <array>

#include "fovea/encoder_name.h"
#include "graph.h"

namespace fovea {

/// How a picture becomes a model's input: resized, cut to its centre, and normalised.
struct Preprocessing {
    struct Size {
        int width = 0, height = 0;
    };

    /// From preprocessor_config.json, or else open_clip_config.json. Throws Error.
    static Preprocessing stated_in(const std::filesystem::path& folder);

    /// 1 x 3 x height x width.
    Tensor operator()(const RgbPicture& picture) const;

    Size resized;           ///< Unless there is a `shortest_edge`.
    int shortest_edge = 0;  ///< If not 0, the picture keeps its shape.
    Size cropped;
    int filter = 2;  ///< Pillow's number: 0 nearest, 1 Lanczos, 2 bilinear, 3 bicubic.
    /// value = (sample * scale - mean) / deviation
    float scale = 1.F / 255;
    std::array<float, 3> mean{0, 0, 0}, deviation{1, 1, 1};
};

}  // namespace fovea
