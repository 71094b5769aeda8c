#include "fovea/panel_copies.h"

#include <opencv2/imgproc.hpp>

#include "copies/extract_features.h"
#include "descriptors/describe_region.h"

namespace fovea {
namespace {

DecodedImage decode_analysed(const AnalysedImage& image, int longer_side) {
    return {decode_image(image.bytes, longer_side).pixels, image.analysis.width, image.analysis.height};
}

cv::Mat with_box_outlined(const AnalysedImage& image, const Box& box) {
    constexpr int side = 700, margin = 10;
    const DecodedImage decoded = decode_analysed(image, side);
    const cv::Rect outlined = covering_rect(decoded.to_pixels(box), decoded.pixels.size());
    cv::Mat faded;
    decoded.pixels.convertTo(faded, -1, 0.4, 153);
    decoded.pixels(outlined).copyTo(faded(outlined));
    cv::rectangle(faded, outlined, {60, 60, 255}, 2);
    const int spare = side - faded.rows;
    cv::copyMakeBorder(faded, faded, margin + spare / 2, margin + spare - spare / 2, margin, margin,
                       cv::BORDER_CONSTANT, cv::Scalar::all(255));
    return faded;
}

}  // namespace

std::vector<Example> panels_to_seek(const AnalysedImage& image) {
    const DecodedImage decoded = decode_analysed(image, 2 * analysis_side);
    std::vector<Example> examples;
    for (const Panel& panel : image.analysis.panels) {
        const cv::Rect crop = covering_rect(decoded.to_pixels(panel.box), decoded.pixels.size());
        examples.push_back({.picture = std::make_shared<SoughtPicture>(make_sought_picture(
                                decoded.pixels(crop), decoded.to_original(to_box(crop))))});
    }
    return examples;
}

std::string draw_pair_png(const AnalysedImage& left, const Box& left_box, const AnalysedImage& right,
                          const Box& right_box) {
    cv::Mat both;
    cv::hconcat(with_box_outlined(left, left_box), with_box_outlined(right, right_box), both);
    return encode_png(both);
}

}  // namespace fovea
