#include "network/mobile_net.h"

#include <algorithm>

namespace fovea {
namespace {

/// The 3 x 3 neighbourhood of every second pixel, less the mean of ImageNet's pictures. With it the first
/// convolution is pointwise. Its weights hold the division by ImageNet's deviation.
void gather_patches(const cv::Mat3b& bgr, FeatureMap& padded, FeatureMap& patches) {
    constexpr std::array mean{103.53F, 116.28F, 123.675F};
    padded.reshape(bgr.size() + cv::Size(2, 2), 3);
    std::fill(padded.pixel(0), padded.pixel(padded.size.area()), 0.F);
    for (int y = 0; y < bgr.rows; ++y) {
        const uchar* const from = bgr.ptr(y);
        float* const to = padded.pixel((y + 1) * padded.size.width + 1);
        for (int i = 0; i < 3 * bgr.cols; i += 3) {
            for (int c = 0; c < 3; ++c) to[i + c] = from[i + c] - mean[c];
        }
    }
    patches.reshape({(bgr.cols + 1) / 2, (bgr.rows + 1) / 2}, 32);
    for (int y = 0; y < patches.size.height; ++y) {
        for (int x = 0; x < patches.size.width; ++x) {
            for (int row = 0; row < 3; ++row) {
                std::memcpy(patches.pixel(y * patches.size.width + x) + 9 * row,
                            padded.pixel((2 * y + row) * padded.size.width + 2 * x), 9 * sizeof(float));
            }
        }
    }
}

void average(const FeatureMap& map, FeatureMap& means) {
    means.reshape({1, 1}, map.channels);
    pool(map, {{}, cv::Size2f(map.size)}, means.pixel(0));
}

cv::Mat1f copy_of_values(const FeatureMap& map) {
    return map.storage.colRange(0, map.size.area() * map.channels).clone();
}

}  // namespace

MobileNet::MobileNet(std::string_view bytes) {
    ByteReader reader(bytes);
    const auto flag = [&] { return reader.fixed<std::uint8_t>() != 0; };
    stem_ = QuantisedLayer::read(reader);
    blocks_.resize(reader.fixed<std::uint8_t>());
    for (Block& block : blocks_) {
        if (flag()) block.expand = QuantisedLayer::read(reader);
        block.depthwise = QuantisedLayer::read(reader);
        if (flag()) block.excitation = {QuantisedLayer::read(reader), QuantisedLayer::read(reader)};
        block.project = QuantisedLayer::read(reader);
        block.residual = flag();
        block.mapped = flag();
    }
    last_ = QuantisedLayer::read(reader);
    hidden_ = QuantisedLayer::read(reader);
    reader.expect_end();
}

MobileNet::Features MobileNet::run(const cv::Mat3b& bgr) const {
    // Fresh memory for each picture would cost more in page faults than the arithmetic does.
    thread_local FeatureMap trunk, expanded, filtered, means, squeezed;
    Features features;
    gather_patches(bgr, filtered, expanded);
    convolve_pointwise(stem_, expanded, trunk);
    for (const Block& block : blocks_) {
        if (block.expand) convolve_pointwise(*block.expand, trunk, expanded);
        convolve_depthwise(block.depthwise, block.expand ? expanded : trunk, filtered);
        if (block.excitation) {
            average(filtered, means);
            convolve_pointwise(block.excitation->first, means, squeezed);
            convolve_pointwise(block.excitation->second, squeezed, means);
            scale_channels(filtered, means.pixel(0));
        }
        convolve_pointwise(block.project, filtered, trunk, block.residual);
        if (block.mapped) features.maps.push_back({trunk.size, trunk.channels, copy_of_values(trunk)});
    }
    convolve_pointwise(last_, trunk, expanded);
    average(expanded, means);
    convolve_pointwise(hidden_, means, squeezed);
    features.hidden = copy_of_values(squeezed);
    return features;
}

}  // namespace fovea
