#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <optional>
#include <vector>

#include "fovea/figure.h"
#include "pointers/verifier.h"

namespace fovea {

/// What is known of one pointer in a training picture.
struct Mark {
    PointerKind kind = PointerKind::arrow;
    cv::Point2f tip, direction;
    float length = 0;
    std::optional<PointerDesign> design;  ///< Known for those that we drew.
    Paint paint;                          ///< Likewise.
    std::optional<Box> target;
    bool doubtful = false;  ///< Neither a pointer nor clearly something else.
};

/// Text that we drew.
struct Label {
    std::string text;
    cv::Rect2f box;
};

struct Scene {
    cv::Mat pixels;  ///< 8-bit grey or BGR.
    std::vector<Mark> marks;
    std::vector<Label> labels;
    bool complete = false;  ///< Every pointer in it is known to be among the marks.
    Figure figure;
    std::vector<cv::Point2f> lures;  ///< Where an earlier detector saw a pointer that is not there.
};

/// The real figures that models learn from. None is in pointers-test.jsonl or shares an article with one.
struct Corpus {
    std::vector<Scene> labelled;     ///< Three quarters of pointers-train.jsonl.
    std::vector<Scene> held_out;     ///< The rest, which the detector and the verifier never see.
    std::vector<Scene> backgrounds;  ///< Figures whose captions mention no pointer.
    std::vector<Scene> captioned;    ///< Unlabelled figures whose captions mention one.

    /// Those for training that have marks, the labelled ones twice over.
    std::vector<const Scene*> marked_scenes() const;
};

/// Reads radiology/ and modality/ under `data`. Throws Error.
Corpus read_corpus(const std::filesystem::path& data);

/// The figures of a file in the format of pointers-train.jsonl. Throws Error.
std::vector<Scene> read_labelled_scenes(const std::filesystem::path& file);

/// Whether a pointer found at `tip` is the one marked, as the scorer of the labelled set judges it.
bool matches(const Mark& mark, cv::Point2f tip, cv::Point2f direction, cv::Size picture);

}  // namespace fovea
