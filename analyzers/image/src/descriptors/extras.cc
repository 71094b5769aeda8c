#include "descriptors/extras.h"

#include <fmt/core.h>

#include <map>

#include "decode/decode_image.h"
#include "descriptors/visual_concepts.h"
#include "fovea/error.h"

namespace fovea {

ExtraBytes extra_descriptor(const std::string& name, const cv::Mat& bgr, const Responses& responses,
                            cv::Rect2f box) {
    static const std::map<std::string, ExtraBytes (*)(const cv::Mat&)> of_pixels{
        {"cedd", cedd},
        {"colour_layout", colour_layout},
        {"dominant_colours", dominant_colours},
        {"edge_histogram", edge_histogram},
        {"gabor", gabor_texture},
        {"wavelet", wavelet_texture}};
    if (name == "visual_concepts") return visual_concepts(responses, box);
    const auto found = of_pixels.find(name);
    if (found == of_pixels.end()) throw Error(fmt::format("there is no descriptor called '{}'", name));
    return found->second(resample(bgr, {extras_side, extras_side}));
}

}  // namespace fovea
