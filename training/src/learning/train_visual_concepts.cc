#include "descriptors/visual_concepts.h"
#include "fovea/train_figure_models.h"
#include "learning/stored_matrix.h"
#include "learning/study_set.h"

namespace fovea {

void train_visual_concepts(const FigureTraining& training) {
    cv::RNG random(training.seed);
    cv::Mat1f patches;
    for (const StudyFigure& study : read_study_set(training.data)) {
        if (study.judged) continue;
        const cv::Mat pixels = study_image(study).pixels;
        const WorkingPicture picture = make_working_picture(pixels, cv::Rect({}, pixels.size()));
        const cv::Mat1f all = concept_patches(Responses(picture), cv::Rect({}, picture.size()));
        for (int i = 0; i < 8; ++i) patches.push_back(all.row(random.uniform(0, all.rows)));
    }
    cv::theRNG() = cv::RNG(training.seed);
    cv::Mat labels, codebook;
    cv::kmeans(patches, visual_concept_count, labels, {cv::TermCriteria::COUNT, 20, 0}, 1,
               cv::KMEANS_PP_CENTERS, codebook);
    write_file(training.output / "visual-concepts.mat", serialise_matrix(codebook));
}

}  // namespace fovea
