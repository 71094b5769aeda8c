#pragma once

#include <functional>
#include <initializer_list>

#include "figure_view.h"
#include "words/text_lines.h"

namespace fovea {

/// The image in grey, at a resolution that keeps small print, and the lines of text in it.
struct Print {
    DecodedImage image;
    std::vector<TextLine> lines;
    /// The words that a PDF or an SVG set as text, in the pixels of the original image.
    std::vector<Word> typeset;
};

/// One figure under analysis. What several stages need is made on first use, and kept.
class Workspace {
  public:
    /// The bytes that it gives must outlive the workspace.
    using ImageSource = std::function<std::optional<std::string_view>()>;

    Workspace(Analysis& analysis, const Figure& figure, const AnalysisOptions& options, ImageSource source)
        : analysis(analysis), figure(figure), options(options), source_(std::move(source)) {}

    /// Null if there is no image. Throws Error for one that cannot be decoded.
    const DecodedImage* image();
    /// The same, reduced only to `longer_side`, which exceeds analysis_side. There must be an image.
    DecodedImage finer_image(int longer_side);
    /// The image without its overlays, cut into panels, as the stages `pointers` and `panels` left them.
    /// Null if there is no image.
    FigureView* view();
    /// The stored panels in the thumbnail, for when the image is gone. Null if there is none.
    FigureView* thumbnail_view();
    /// Null if there is no image.
    const Print* print();
    /// The record of a stage; an empty one if it has not run.
    const StageRecord& record(const std::string& stage) const;
    const std::vector<SubCaption>& sub_captions();
    const std::vector<std::string>& caption_terms();

    Analysis& analysis;
    const Figure& figure;
    const AnalysisOptions& options;

  private:
    ImageSource source_;  ///< Empty once it has been called.
    std::optional<std::string_view> bytes_;
    std::string drawn_;  ///< What bytes_ views, if the image is a PDF or an SVG.
    std::optional<DecodedImage> image_;
    std::optional<FigureView> view_, thumbnail_view_;
    std::optional<Print> print_;
    std::optional<std::vector<SubCaption>> sub_captions_;
    std::optional<std::vector<std::string>> caption_terms_;
};

/// Goes into the stage's StageRecord.
struct StageOutput {
    std::string notes;
    bool from_thumbnail = false;
};

struct Stage {
    /// Names its code, models and options; raise the number in it when the code gives other results.
    /// Empty if the options turn the stage off.
    std::string (*version)(const AnalysisOptions&);
    /// A hash of all that it reads, other than pixels. Hash earlier stages' notes rather than their
    /// coordinates in the analysis, which storage may round.
    std::uint64_t (*inputs)(Workspace&);
    /// Replaces its own part of the analysis. Where it lacks the image, it changes nothing and gives nothing.
    std::optional<StageOutput> (*run)(Workspace&);
};

#define STAGE(name) extern const Stage name##_stage;
#include "stages/stages.def"
#undef STAGE

/// Each panel's probabilities by its pixels alone, for the stages between `picture_types` and `types`.
/// Empty if they are not known.
std::vector<TypeScores> picture_types(const Workspace& work);

std::uint64_t joint_hash(std::initializer_list<std::string_view> parts);
/// A short name for a set of models, from their digests.
std::string joint_digest(std::initializer_list<std::string_view> digests);

}  // namespace fovea
