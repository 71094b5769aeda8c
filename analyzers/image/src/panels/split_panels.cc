#include <algorithm>

#include "panels/cut_search.h"
#include "panels/panels.h"

namespace fovea {
namespace {

/// Row by row: a panel starts a new row when it begins below the middle of the row's first.
void put_in_reading_order(std::vector<cv::Rect>& panels) {
    std::ranges::stable_sort(panels, {}, &cv::Rect::y);
    for (auto first = panels.begin(); first != panels.end();) {
        const auto end = std::find_if(first + 1, panels.end(),
                                      [&](cv::Rect p) { return p.y >= first->y + first->height / 2; });
        std::ranges::stable_sort(first, end, {}, &cv::Rect::x);
        first = end;
    }
}

char letter_in(cv::Rect frame, const LetterRun& run) {
    const auto letter = std::ranges::find_if(
        run.letters, [&](const PanelLetter& each) { return frame.contains(each.centre()); });
    return letter == run.letters.end() ? ' ' : letter->name;
}

/// Spares most single pictures the reading of letters, which costs more than all the rest.
bool is_plainly_whole(LayoutEvidence& evidence, const PanelModels& models) {
    return std::ranges::all_of(models.cut_probabilities(evidence.survey(evidence.content())),
                               [](float chance) { return chance < 0.04F; });
}

/// The number of panels to favour, and its advantage: that of an unbroken run of letters, or of the caption's
/// parts.
std::pair<int, float> favoured_count(const LayoutEvidence& evidence) {
    const LetterRun& run = evidence.run();
    const int letters = static_cast<int>(run.letters.size()), parts = evidence.lettered_parts();
    const bool unbroken = letters > 1 && run.letters.back().name - 'A' + 1 == letters;
    if (!unbroken || letters == parts) return {parts, 3};
    // The last letter may have been missed, or the letters may label something else.
    return {letters, letters > parts && run.merit > 2 ? 3 : 0};
}

}  // namespace

// Recursive X-Y cuts (Nagy and Seth 1984), with learned scores and a search over the ways to cut.
Layout split_panels(const cv::Mat& pixels, const std::vector<SubCaption>& parts,
                    const std::function<std::vector<IsolatedLetter>()>& letters, const PanelModels& models) {
    Layout whole{{cv::Rect({}, pixels.size())}, " "};
    LayoutEvidence evidence(pixels, parts);
    if (evidence.content().empty() || (parts.empty() && is_plainly_whole(evidence, models))) return whole;
    evidence.read_letters(letters());
    const std::vector<Piece> pieces = explore_cuts(
        evidence, [&](cv::Rect, const Survey& survey) { return models.cut_probabilities(survey); });
    const auto [count, advantage] = favoured_count(evidence);
    Layout layout{best_partition(pieces, models, count, advantage)};
    if (layout.frames.size() == 1) return whole;
    put_in_reading_order(layout.frames);
    for (const cv::Rect& frame : layout.frames) layout.letters += letter_in(frame, evidence.run());
    return layout;
}

Layout split_panels(const cv::Mat& pixels, const std::vector<SubCaption>& parts) {
    const auto letters = [&] { return isolated_letters(find_text_lines(grey_of(pixels))); };
    return split_panels(pixels, parts, letters, PanelModels::shipped());
}

}  // namespace fovea
