#include "learning/region_signature.h"

#include "embedded/region_signature_mat.h"
#include "learning/projection.h"
#include "learning/stored_matrix.h"

namespace fovea {
namespace {

cv::Rect2f around(cv::Rect2f box, cv::Size2f size) {
    return {box.x + (box.width - size.width) / 2, box.y + (box.height - size.height) / 2, size.width,
            size.height};
}

float root(float value) {
    return std::sqrt(std::max(0.F, value));
}

void add_look(const Responses::Means& means, std::vector<float>& features) {
    for (int c = 0; c < Responses::colour + 3; ++c)
        features.push_back(c < Responses::colour ? root(means[c]) : means[c]);
}

/// The lightness of each cell, with the grid's mean and most of its contrast taken out.
void add_pattern(const std::vector<Responses::Means>& cells, std::vector<float>& features) {
    float sum = 0, squares = 0;
    for (const Responses::Means& cell : cells) {
        sum += cell[Responses::colour];
        squares += cell[Responses::colour] * cell[Responses::colour];
    }
    const float mean = sum / cells.size(), contrast = root(squares / cells.size() - mean * mean) + 0.05F;
    for (const Responses::Means& cell : cells)
        features.push_back((cell[Responses::colour] - mean) / contrast * 0.2F);
}

/// How near `value` is to each of `count` even marks from 0 to 1.
std::vector<float> nearness(float value, int count) {
    std::vector<float> shares(count);
    for (int i = 0; i < count; ++i) {
        const float away = std::clamp(value, 0.F, 1.F) * (count - 1) - i;
        shares[i] = std::exp(-away * away / 1.5F);
    }
    return shares;
}

}  // namespace

cv::Mat1f region_features(const Responses& responses, cv::Rect2f box, cv::Rect2f content) {
    std::vector<float> features;
    features.reserve(256);
    const cv::Size2f size = box.size();
    const Responses::Means inside = responses.grid(box, 1)[0];
    Responses::Means surround = responses.grid(around(box, size * 2.F), 1)[0];
    for (int c = 0; c < Responses::channels; ++c) surround[c] = (4 * surround[c] - inside[c]) / 3;
    add_look(responses.grid(around(box, size * 0.5F), 1)[0], features);
    add_look(inside, features);
    add_look(surround, features);
    add_pattern(responses.grid(around(box, size * 1.5F), 5), features);

    // The neighbourhood has one size whatever the box's, so it is the same for a loose box and a tight one.
    const std::vector<Responses::Means> neighbourhood =
        responses.grid(around(box, content.size() * 0.45F), 5);
    add_pattern(neighbourhood, features);
    for (const Responses::Means& cell : neighbourhood) {
        const float* energy = &cell[Responses::energy + 4];
        features.push_back(root(energy[0] + energy[1] + energy[2] + energy[3]) / 2);
    }

    const float x = (box.x + box.width / 2 - content.x) / content.width,
                y = (box.y + box.height / 2 - content.y) / content.height;
    const std::vector<float> across = nearness(x, 5);
    for (const float row : nearness(y, 5)) {
        for (const float column : across) features.push_back(0.5F * row * column);
    }
    for (const float share : nearness(1 + std::log(box.area() / content.area()) / 7, 5))
        features.push_back(0.5F * share);
    features.push_back(0.2F * std::log(box.width / box.height));
    return cv::Mat1f(1, static_cast<int>(features.size()), features.data()).clone();
}

cv::Mat1f region_signature(const Responses& responses, cv::Rect2f box, cv::Rect2f content) {
    static const cv::Mat1f projection = parse_matrix(embedded::region_signature_mat());
    return project(region_features(responses, box, content), projection);
}

}  // namespace fovea
