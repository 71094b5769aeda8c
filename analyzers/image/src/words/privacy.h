#pragma once

#include <opencv2/core.hpp>

#include "fovea/analysis.h"
#include "words/article_words.h"

// Names, dates and numbers in or beside a scan or a photograph may be a patient's. Text there is guarded:
// only what the article has published anyway is kept.

namespace fovea {

enum class Exposure : std::uint8_t {
    drawing,   ///< Not guarded, unless its pixels show a picture that its type does not account for.
    specimen,  ///< Surely a picture of something other than a patient, such as a micrograph or a gel.
    unsure,    ///< Unlikely to be a scan or a photograph, but guarded as one if it has any picture area.
    personal,  ///< It might be a scan or a photograph.
    scan,      ///< It probably is a scan, and no word is read in it.
};

Exposure exposure_of(const std::vector<LabelProbability>& types);

struct ExposedPanel {
    Box box;
    Exposure exposure = Exposure::personal;
};

/// A large area that is dark or has continuous tones. These catch the scan that was given a wrong type, or
/// was left in one panel with a plot.
struct PictureArea {
    Box box;
    /// Otherwise it is plain and dark, like a scanner's screen or a black bar, and guards only the text on
    /// it.
    bool shaded = false;
};

std::vector<PictureArea> picture_areas(const cv::Mat1b& grey);

/// Where the panels and picture areas of a figure are, in the pixels of the original image.
struct PrivacyMap {
    std::vector<ExposedPanel> panels;
    std::vector<PictureArea> pictures;

    /// The panel that holds the centre of `text`, or else the nearest.
    int panel_of(const Box& text) const;
    bool is_in_scan(const Box& text) const { return panels[panel_of(text)].exposure == Exposure::scan; }
    /// `height` is that of the print, whichever way it is turned.
    bool guards(const Box& text, float height) const;
};

/// Whether the article has the word. A number never counts, since most are somewhere in any article.
bool may_keep_guarded(std::string_view word, const ArticleWords& article);

}  // namespace fovea
