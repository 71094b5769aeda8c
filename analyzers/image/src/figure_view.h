#pragma once

#include "decode/decode_image.h"
#include "descriptors/describe_region.h"
#include "fovea/analyze.h"
#include "fovea/sub_captions.h"
#include "learning/picture_model.h"
#include "pointers/find_pointers.h"
#include "segmentation/hierarchy.h"

namespace fovea {

/// A panel, or a whole figure, made ready for describing any part of it.
class PanelView {
  public:
    /// `pixels` is 8-bit BGR, and `area` the size of the working picture.
    PanelView(const cv::Mat& pixels, cv::Rect frame, int area = working_pixels);

    const WorkingPicture& picture() const { return picture_; }
    /// Made on first use.
    const Hierarchy& hierarchy();

    /// Made on first use.
    const PictureReading& reading() const;

    Descriptor describe_whole(const cv::Mat1f& signature, const std::vector<std::string>& extras = {}) const;
    /// The network's features are pooled over its box, which is quicker and suits a comparison with a drawn
    /// box.
    Descriptor describe(const Footprint& footprint, const std::vector<std::string>& extras = {}) const;
    /// They are pooled over its mask.
    Descriptor describe_shape(const Footprint& footprint, const std::vector<std::string>& extras) const;
    /// In the pixels of the figure, like `frame`.
    Descriptor describe(const Box& box, const std::vector<std::string>& extras = {}) const {
        return describe(Footprint::of_box(picture_, box), extras);
    }
    /// What the network sees in a region, for a comparison with windows().
    Vector window(const Footprint& footprint) const;
    /// A grid of `side` x `side` overlapping windows over its content, with their boxes in the figure's
    /// pixels.
    std::vector<PlacedVector> windows(int side) const;

  private:
    cv::Rect2f shares_of_content(const cv::Rect2f& box) const;
    /// `shape` is as in region_signature().
    Descriptor describe_part(const Footprint& footprint, const cv::Mat1b& shape,
                             const std::vector<std::string>& extras) const;
    Descriptor without_signature(const Footprint& footprint, const std::vector<std::string>& extras) const;

    cv::Mat pixels_;
    cv::Rect content_;  ///< The frame without its plain borders.
    WorkingPicture picture_;
    Responses responses_;
    std::optional<Hierarchy> hierarchy_;
    mutable std::optional<PictureReading> reading_;
};

/// What analysis, examples and the SVG layer all start from. Coordinates are those of image.pixels.
struct FigureView {
    /// Finds the overlays and the panels.
    FigureView(const DecodedImage& decoded, const Figure& figure);
    FigureView(const DecodedImage& decoded, const Figure& figure, const std::vector<cv::Rect>& frames);
    /// From overlays and panels that are known.
    FigureView(DecodedImage decoded, Overlays found, const std::vector<cv::Rect>& frames);

    /// The panel that holds `p`, or else the nearest.
    int panel_at(Point p) const;
    /// The mean of the panels' signatures, by area.
    cv::Mat1f signature() const;
    /// Gives each pointer its region's box and panel.
    void choose_pointer_regions(RegionSelector selector);
    /// Gives a region its descriptor, and converts its box to the pixels of the original image.
    void describe_region(Region& region, const std::vector<std::string>& extras) const;
    /// The pointers with their regions chosen and described, in the pixels of the original image.
    std::vector<Pointer> described_pointers(const AnalysisOptions& options);

    DecodedImage image;
    Overlays overlays;
    cv::Mat clean;  ///< image.pixels without the overlays' ink.
    std::vector<PanelView> panels;
};

/// Selection::segments and the SVG layer name a segment by panel * segment_ids_per_panel + its index.
constexpr int segment_ids_per_panel = 2 * most_leaves;

}  // namespace fovea
