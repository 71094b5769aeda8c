#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "fovea/analysis.h"
#include "fovea/figure.h"
#include "pointers/pointed_panels.h"

namespace fovea {

/// What an author drew over a picture, in that picture's pixels.
struct Overlays {
    std::vector<Pointer> pointers;      ///< The likeliest first, and without regions: see select_regions.
    std::vector<cv::Point2f> headings;  ///< The way each one's head points; zero for an asterisk.
    std::vector<Letter> letters;
    cv::Mat ink;  ///< The overlays' mask: CV_8U, 255 on their pixels. Empty if there are none.
};

/// `picture` is 8-bit grey or BGR, and its longer side is at most about 1,100 pixels. The figure's
/// caption and mentions are a prior, and give each pointer its phrase. Given the `frames` of its panels, for
/// which it must be BGR, pictures are searched at their own scale too, and marks in plots and diagrams are
/// left out.
Overlays find_pointers(const cv::Mat& picture, const Figure& figure,
                       const std::vector<cv::Rect>& frames = {});

struct OverlayModels;
/// The same with other models than the shipped ones.
Overlays find_pointers(const OverlayModels& models, const cv::Mat& picture, const Figure& figure,
                       PointedPanels panels = {{}, {}});

/// Fills the pixels under `ink` from those around them.
void erase_ink(cv::Mat& picture, const cv::Mat& ink);

/// A digest of the models behind find_pointers.
std::string pointer_models_digest();

/// Draws panels, pointers, their regions, letters and words. `bgr` may be a scaled copy of the figure.
void draw_analysis(cv::Mat& bgr, const Analysis& analysis);

}  // namespace fovea
