#include "descriptors/region_tones.h"

namespace fovea {

cv::Mat1f with_tones(const cv::Mat1f& learned, const Descriptor& region) {
    constexpr int lightness_terms = 12, colour_terms = 2;
    constexpr float share_of_tones = 0.4F;  // Of the squared length, and so of a cosine.
    const auto spectrum = [&](BinRange range) {
        cv::Mat1f roots;
        cv::Mat(
            std::vector(region.bins.begin() + range.first, region.bins.begin() + range.first + range.count),
            true)
            .reshape(1, 1)
            .convertTo(roots, CV_32F, 1.0 / 255);
        cv::dct(roots, roots);
        return roots;
    };
    // The cosine transform of each histogram's roots, without the constant term. Higher terms of lightness
    // fade, so that near tones are alike. Of a* and b* only odd terms are kept, which are about 0 for grey.
    cv::Mat1f tones(1, lightness_terms + 2 * colour_terms);
    const cv::Mat1f lightness = spectrum(lightness_bins), red = spectrum(green_red_bins),
                    yellow = spectrum(blue_yellow_bins);
    for (int i = 0; i < lightness_terms; ++i)
        tones(i) = lightness(i + 1) * (1 - static_cast<float>(i) / lightness_terms);
    for (int i = 0; i < colour_terms; ++i) {
        tones(lightness_terms + i) = red(2 * i + 1);
        tones(lightness_terms + colour_terms + i) = yellow(2 * i + 1);
    }
    cv::Mat1f first, joined;
    cv::normalize(learned, first, std::sqrt(1 - share_of_tones));
    cv::normalize(tones, tones, std::sqrt(share_of_tones));
    cv::hconcat(first, tones, joined);
    return joined;
}

}  // namespace fovea
