#pragma once

#include "learning/picture_model.h"
#include "learning/study_set.h"

namespace fovea {

struct TrainedPictureModel {
    PictureModel model;
    /// For each figure, its panels as read by a regression that did not learn from its fold.
    std::vector<std::vector<PanelReading>> held_out;
};

/// Learns nothing from the figures that are judged.
TrainedPictureModel train_picture_model(const std::vector<StudyFigure>& figures, cv::RNG& random);

}  // namespace fovea
