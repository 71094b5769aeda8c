#pragma once

#include <map>

#include "fovea/sub_captions.h"
#include "panels/coarse_map.h"
#include "panels/cuts.h"

namespace fovea {

using Features = std::vector<float>;

/// A box of the figure, the ways to cut it, and what the models are told of each.
struct Survey {
    Features as_panel;
    std::vector<Cut> cuts;
    std::vector<Features> of_cuts;
};

/// All the evidence on one figure's layout. Training and analysis both take their features from here.
/// Lengths are shares of the figure's longer side, and -1 stands for what is absent.
class LayoutEvidence {
  public:
    /// `pixels` is 8-bit BGR.
    LayoutEvidence(const cv::Mat& pixels, const std::vector<SubCaption>& parts);

    /// The figure without its blank margins. Empty if it is blank.
    cv::Rect content() const { return content_; }
    /// The number of parts in the caption, if they have letters; else 0.
    int lettered_parts() const { return lettered_parts_; }
    const LetterRun& run() const { return run_; }
    /// Picks out the panels' letters. Until then the features say that there are none.
    void read_letters(const std::vector<IsolatedLetter>& candidates);

    Survey survey(cv::Rect box);

  private:
    using Lines = std::vector<Sheet::Line>;

    float length(int pixels) const { return static_cast<float>(pixels) / side_; }
    void add_figure(Features& features) const;
    const Features& of_box(cv::Rect box);
    void add_blobs(Features& features, cv::Rect box) const;
    void add_letters(Features& features, cv::Rect box) const;
    void add_surroundings(Features& features, cv::Rect box) const;
    void add_strongest_cuts(Features& features, const std::vector<Cut>& cuts, Sheet::Axis axis,
                            const Lines& lines) const;
    void add_line(Features& features, cv::Rect box, const Cut& cut, const Lines& lines) const;
    void add_rivals(Features& features, const Cut& cut, const std::vector<Cut>& cuts) const;
    void add_neighbours(Features& features, cv::Rect box, const Cut& cut) const;
    void add_likeness(Features& features, cv::Rect box, const Cut& cut) const;

    Sheet sheet_;
    CoarseMap map_;
    cv::Rect content_;
    float side_;
    int lettered_parts_ = 0;
    int placed_axis_ = -1;  ///< The Sheet::Axis that "left" and "right", or "top" and "bottom", lie along.
    LetterRun run_;
    std::map<std::array<int, 4>, Features> boxes_;
};

}  // namespace fovea
