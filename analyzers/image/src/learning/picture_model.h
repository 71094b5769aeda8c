#pragma once

#include <span>
#include <string>
#include <string_view>

#include "fovea/analysis.h"
#include "learning/patch_features.h"
#include "learning/projection.h"

namespace fovea {

/// The modalities of a single picture: all but "mixed".
constexpr auto picture_kinds = std::span(modality_names).first<modality_names.size() - 1>();

/// The dimensions of the latent space of captions. With the kinds they fill five vectors of 16.
constexpr int topic_count = 71;

/// What a picture seems to be, and what its caption is likely to speak of.
struct PictureReading {
    std::array<float, picture_kinds.size()> kinds{};  ///< Probabilities.
    std::array<float, topic_count> topics{};

    /// From a row of scores for the kinds and then topics.
    static PictureReading of_outputs(const float* outputs);
    /// Two unit vectors in a row: the square roots of the kinds, and the direction of the topics.
    cv::Mat1f row() const;
};

/// One panel of a figure.
struct PanelReading {
    PictureReading picture;
    float share = 1;  ///< Of the area of all the panels.
};

/// The mean by area.
PictureReading mean_reading(const std::vector<PanelReading>& panels);

/// Kernel ridge regression from a picture's features to its kind and its caption's topics.
struct PictureModel {
    std::vector<PatchDictionary> dictionaries;
    CompactProjection reduction;  ///< From features to their principal components.
    CompactProjection
        landmarks;        ///< From those, as a unit vector, to the log of its kernel with each landmark.
    cv::Mat1f outputs;    ///< A projection from the kernels to the scores of kinds, and topics.
    cv::Mat1f signature;  ///< A projection from PictureReading::row().

    /// The model that is built in, parsed on first use.
    static const PictureModel& shipped();
    std::string serialise() const;
    /// Throws CorruptError.
    static PictureModel parse(std::string_view bytes);

    /// The steps of read(). The first two give a row for each row.
    cv::Mat1f components(const cv::Mat1f& features) const;
    cv::Mat1f kernels(const cv::Mat1f& components) const;
    PictureReading read_components(const cv::Mat1f& components) const;

    /// From 8-bit BGR that is all content.
    PictureReading read(const cv::Mat& bgr) const;
};

}  // namespace fovea
