// training/python/fovea_training/pictures makes the models, and computes their inputs in the same way.
#include "learning/picture_model.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "decode/decode_image.h"
#include "embedded/picture_network_bin.h"
#include "embedded/picture_projections_bin.h"
#include "learning/projection.h"
#include "learning/stored_matrix.h"
#include "network/mobile_net.h"
#include "network/network.h"

namespace fovea {
namespace {

struct Projections {
    cv::Mat1f types;    ///< From the hidden layer to logits.
    cv::Mat1f picture;  ///< From the hidden layer and the types' probabilities to the signature.
    cv::Mat1f region;   ///< From region_features() to the signature.
};

const Projections& projections() {
    static const Projections shipped = [] {
        ByteReader reader(embedded::picture_projections_bin());
        return Projections{read_matrix(reader), read_matrix(reader), read_matrix(reader)};
    }();
    return shipped;
}

/// Grey pictures without paper, such as scans, have no thin lines, so they can be smaller and less filtered.
cv::Mat network_input(const cv::Mat& bgr) {
    cv::Mat3b sample;
    cv::resize(bgr, sample, {32, 32}, 0, 0, cv::INTER_NEAREST);
    const auto coloured_or_white = std::count_if(sample.begin(), sample.end(), [](const cv::Vec3b& pixel) {
        const auto [low, high] = std::minmax({pixel[0], pixel[1], pixel[2]});
        return high - low > 24 || low > 235;
    });
    return coloured_or_white < 0.35 * sample.total() ? resample_quickly(bgr, {144, 144})
                                                     : resample(bgr, {224, 224});
}

/// How near `value` is to each of five even marks from 0 to 1.
std::array<float, 5> nearness(float value) {
    std::array<float, 5> shares{};
    for (int i = 0; i < std::ssize(shares); ++i) {
        const float away = std::clamp(value, 0.F, 1.F) * 4 - i;
        shares[i] = std::exp(-away * away / 1.5F);
    }
    return shares;
}

/// The box that has the same centre and second moments as the shape.
cv::Rect2f equivalent_box(cv::Rect2f box, const cv::Mat1b& shape) {
    const cv::Moments m = cv::moments(shape, true);
    const cv::Point2f pixel(box.width / shape.cols, box.height / shape.rows);
    const cv::Size2f size(pixel.x * std::sqrt(12 * m.mu20 / m.m00 + 1),
                          pixel.y * std::sqrt(12 * m.mu02 / m.m00 + 1));
    return {box.tl() + cv::Point2f(pixel.x * (m.m10 / m.m00 + 0.5) - size.width / 2,
                                   pixel.y * (m.m01 / m.m00 + 0.5) - size.height / 2),
            size};
}

/// The mean of a map over the pixels of a shape.
void pool_shape(const FeatureMap& map, cv::Rect2f box, const cv::Mat1b& shape, float* means) {
    const cv::Size2f pixel(box.width * map.size.width / shape.cols,
                           box.height * map.size.height / shape.rows);
    std::vector<cv::Point> inside;
    cv::findNonZero(shape, inside);
    cv::Mat1f weights = cv::Mat1f::zeros(map.size);
    for (const cv::Point p : inside) {
        weights(std::clamp<int>(box.y * map.size.height + (p.y + 0.5F) * pixel.height, 0, weights.rows - 1),
                std::clamp<int>(box.x * map.size.width + (p.x + 0.5F) * pixel.width, 0, weights.cols - 1)) +=
            1.F / inside.size();
    }
    std::fill_n(means, map.channels, 0.F);
    for (int cell = 0; cell < map.size.area(); ++cell) {
        for (int c = 0; weights(cell) > 0 && c < map.channels; ++c)
            means[c] += weights(cell) * map.pixel(cell)[c];
    }
}

/// The means of each map over the region and over a box of twice its sides; then its place, size and shape.
std::vector<float> region_features(const std::vector<FeatureMap>& maps, cv::Rect2f bounds,
                                   const cv::Mat1b& shape) {
    const cv::Rect2f box = shape.empty() ? bounds : equivalent_box(bounds, shape);
    constexpr float least_side = 0.02F;
    const float x = std::clamp(box.x + box.width / 2, 0.F, 1.F),
                y = std::clamp(box.y + box.height / 2, 0.F, 1.F);
    const float width = std::max(box.width, least_side), height = std::max(box.height, least_side);
    std::vector<float> features;
    for (const FeatureMap& map : maps) {
        for (const float growth : {1.F, 2.F}) {
            const cv::Size2f cells(growth * width * map.size.width, growth * height * map.size.height);
            const cv::Point2f corner(x * map.size.width - cells.width / 2,
                                     y * map.size.height - cells.height / 2);
            features.resize(features.size() + map.channels);
            float* const means = &features[features.size() - map.channels];
            if (growth == 1 && !shape.empty())
                pool_shape(map, bounds, shape, means);
            else
                pool(map, {corner, cells}, means);
        }
    }
    const std::array across = nearness(x);
    for (const float row : nearness(y)) {
        for (const float column : across) features.push_back(row * column);
    }
    for (const float share : nearness(1 + std::log(width * height) / 7)) features.push_back(share);
    features.push_back(std::log(width / height));
    return features;
}

}  // namespace

PictureReading read_picture(const cv::Mat& bgr) {
    static const MobileNet network(embedded::picture_network_bin());
    auto [maps, hidden] = network.run(network_input(bgr));
    PictureReading reading{.maps = std::move(maps)};
    std::ranges::copy(softmax(project(hidden, projections().types)[0], reading.types.size()),
                      reading.types.begin());
    cv::Mat1f features;
    cv::hconcat(hidden, cv::Mat1f(1, reading.types.size(), reading.types.data()), features);
    cv::normalize(project(features, projections().picture), reading.signature);
    return reading;
}

cv::Mat1f region_signature(const PictureReading& reading, cv::Rect2f box, const cv::Mat1b& shape) {
    std::vector<float> features = region_features(reading.maps, box, shape);
    return project(cv::Mat1f(1, static_cast<int>(features.size()), features.data()), projections().region);
}

cv::Mat1f window_signature(const PictureReading& reading, cv::Rect2f box, const cv::Mat1b& shape) {
    const FeatureMap& map = reading.maps.back();
    cv::Mat1f means(1, map.channels);
    // A box in the picture's plain border gets the nearest cell.
    const auto cells = [](float from, float length, int count) {
        const float first = std::clamp(from * count, 0.F, count - 0.1F);
        return std::pair(first, std::max(0.1F, (from + length) * count - first));
    };
    const auto [x, width] = cells(box.x, box.width, map.size.width);
    const auto [y, height] = cells(box.y, box.height, map.size.height);
    if (shape.empty())
        pool(map, {x, y, width, height}, means[0]);
    else
        pool_shape(map, box, shape, means[0]);
    return means;
}

std::string picture_model_digest() {
    return short_digest(std::string(embedded::picture_network_bin_digest())
                            .append(embedded::picture_projections_bin_digest()));
}

}  // namespace fovea
