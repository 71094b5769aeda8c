#include "learning/picture_model.h"

#include "embedded/picture_model.h"
#include "learning/projection.h"
#include "learning/stored_matrix.h"
#include "network/network.h"

namespace fovea {

PictureReading PictureReading::of_outputs(const float* outputs) {
    // The scores were fitted to 0 and 1. At this scale their softmax is about as sure as it is right.
    constexpr float sharpness = 8;
    PictureReading reading;
    for (size_t i = 0; i < reading.kinds.size(); ++i) reading.kinds[i] = sharpness * outputs[i];
    std::ranges::copy(softmax(reading.kinds.data(), reading.kinds.size()), reading.kinds.begin());
    std::copy_n(outputs + picture_kinds.size(), topic_count, reading.topics.begin());
    return reading;
}

cv::Mat1f PictureReading::row() const {
    cv::Mat1f values(1, kinds.size() + topics.size());
    cv::sqrt(cv::Mat(kinds).reshape(1, 1), values.colRange(0, kinds.size()));
    cv::normalize(cv::Mat(topics).reshape(1, 1), values.colRange(kinds.size(), values.cols));
    return values;
}

PictureReading mean_reading(const std::vector<PanelReading>& panels) {
    PictureReading mean;
    for (const auto& [picture, share] : panels) {
        for (size_t i = 0; i < mean.kinds.size(); ++i) mean.kinds[i] += share * picture.kinds[i];
        for (size_t i = 0; i < mean.topics.size(); ++i) mean.topics[i] += share * picture.topics[i];
    }
    return mean;
}

const PictureModel& PictureModel::shipped() {
    static const PictureModel model = parse(embedded::picture_model());
    return model;
}

std::string PictureModel::serialise() const {
    ByteWriter writer;
    for (const PatchDictionary& dictionary : dictionaries) {
        for (const cv::Mat1f& matrix : {dictionary.words, dictionary.reduction, dictionary.second_words})
            write_matrix(writer, matrix);
    }
    reduction.write(writer);
    landmarks.write(writer);
    write_matrix(writer, outputs);
    write_matrix(writer, signature);
    return writer.bytes;
}

PictureModel PictureModel::parse(std::string_view bytes) {
    ByteReader reader(bytes);
    PictureModel model;
    while (model.dictionaries.size() < patch_scales.size()) {
        model.dictionaries.push_back({read_matrix(reader), read_matrix(reader), read_matrix(reader)});
    }
    model.reduction = CompactProjection(reader);
    model.landmarks = CompactProjection(reader);
    model.outputs = read_matrix(reader);
    model.signature = read_matrix(reader);
    reader.expect_end();
    return model;
}

cv::Mat1f PictureModel::components(const cv::Mat1f& features) const {
    cv::Mat1f result = reduction(features);
    for (int i = 0; i < result.rows; ++i) cv::normalize(result.row(i), result.row(i));
    return result;
}

cv::Mat1f PictureModel::kernels(const cv::Mat1f& components) const {
    cv::Mat1f result = landmarks(components);
    cv::exp(result, result);
    return result;
}

PictureReading PictureModel::read_components(const cv::Mat1f& components) const {
    return PictureReading::of_outputs(project(kernels(components), outputs)[0]);
}

PictureReading PictureModel::read(const cv::Mat& bgr) const {
    return read_components(components(joined(tile_features(Tile(bgr), dictionaries))));
}

}  // namespace fovea
