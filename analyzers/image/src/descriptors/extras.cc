#include "descriptors/extras.h"

#include <fmt/format.h>

#include "decode/decode_image.h"
#include "descriptors/visual_concepts.h"
#include "fovea/analyze.h"
#include "fovea/error.h"

namespace fovea {
namespace {

template <ExtraBytes (*describe)(const cv::Mat&)>
ExtraBytes of_pixels(const cv::Mat& bgr, const Responses&, cv::Rect2f) {
    return describe(resample(bgr, {extras_side, extras_side}));
}

ExtraBytes of_responses(const cv::Mat&, const Responses& responses, cv::Rect2f box) {
    return visual_concepts(responses, box);
}

constexpr std::pair<std::string_view, decltype(&of_responses)> describers[]{
    {"colour_layout", of_pixels<colour_layout>},
    {"edge_histogram", of_pixels<edge_histogram>},
    {"cedd", of_pixels<cedd>},
    {"gabor", of_pixels<gabor_texture>},
    {"dominant_colours", of_pixels<dominant_colours>},
    {"wavelet", of_pixels<wavelet_texture>},
    {"visual_concepts", of_responses}};

}  // namespace

std::vector<std::string> optional_descriptor_names() {
    std::vector<std::string> names;
    for (const auto& describer : describers) names.emplace_back(describer.first);
    return names;
}

ExtraBytes extra_descriptor(const std::string& name, const cv::Mat& bgr, const Responses& responses,
                            cv::Rect2f box) {
    for (const auto& [known, describe] : describers) {
        if (name == known) return describe(bgr, responses, box);
    }
    throw Error(fmt::format("there is no descriptor called '{}'", name));
}

}  // namespace fovea
