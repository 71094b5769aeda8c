#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fovea/descriptor.h"
#include "fovea/local_features.h"

namespace fovea {

struct Region {
    Box box;
    Descriptor descriptor;
    int panel = 0;
    int level = 0;  ///< The cut of the hierarchy that it comes from; 0 is the coarsest.

    /// Kim et al. section 2.1.
    bool is_characteristic() const { return descriptor.shape.area > 0.3F; }
};

struct LabelProbability {
    std::string label;
    float probability = 0;
};

/// Scans, micrographs, photographs, gels, charts and drawings, in that order.
inline constexpr std::array<std::string_view, 30> panel_type_names{"ct",
                                                                   "mr",
                                                                   "radiograph",
                                                                   "ultrasound",
                                                                   "angiography",
                                                                   "nuclear",
                                                                   "light_micrograph",
                                                                   "fluorescence",
                                                                   "electron_micrograph",
                                                                   "photograph",
                                                                   "gel",
                                                                   "bar_chart",
                                                                   "line_chart",
                                                                   "scatter_plot",
                                                                   "box_plot",
                                                                   "heat_map",
                                                                   "survival_curve",
                                                                   "forest_plot",
                                                                   "flow_cytometry",
                                                                   "pie_chart",
                                                                   "trace",
                                                                   "flowchart",
                                                                   "schematic",
                                                                   "tree",
                                                                   "sequence",
                                                                   "molecule",
                                                                   "chemical_structure",
                                                                   "map",
                                                                   "table",
                                                                   "other"};

struct Panel {
    Box box;
    std::string label;    ///< "A", as drawn in it or named by the caption; or a place, such as "left".
    std::string caption;  ///< Its part of the caption.
    Descriptor descriptor;
    std::vector<LabelProbability> types;  ///< The likeliest first, down to a probability of 0.01.
    std::vector<unsigned> mentions;       ///< Indexes of the Figure::mentions that cite it.
};

enum class PointerKind : std::uint8_t { arrow, curved_arrow, arrowhead, asterisk };
constexpr std::array<std::string_view, 4> pointer_kind_names{"arrow", "curved_arrow", "arrowhead",
                                                             "asterisk"};

struct Pointer {
    PointerKind kind = PointerKind::arrow;
    Point tip;                  ///< The centre of an asterisk.
    std::optional<Point> tail;  ///< An asterisk has none.
    float confidence = 0;
    std::string colour;  ///< "white", "black", "red", ...
    std::string phrase;  ///< What the text says that it marks, if anything.
    Region roi;
};

/// A letter drawn over the picture.
struct Letter {
    std::string text;
    Box box;
};

/// A word printed in the picture.
struct Word {
    std::string text;
    Box box;
    float confidence = 0;
    int panel = 0;
    int line = 0;  ///< The same for the words of one line of text, and higher for each later line.

    bool operator==(const Word&) const = default;
};

/// The last is a figure whose panels are of different kinds.
inline constexpr std::array<std::string_view, 10> modality_names{
    "ct",         "mr",      "radiograph", "ultrasound", "angiography", "nuclear", "photomicrograph",
    "photograph", "diagram", "mixed"};

/// The first label, or an empty one.
inline std::string likeliest(const std::vector<LabelProbability>& labels) {
    return labels.empty() ? "" : labels[0].label;
}

/// How one stage of an analysis was run, so that it is run again only if its result could differ.
struct StageRecord {
    std::string version;
    std::uint64_t inputs = 0;     ///< A hash of the text and the earlier results that it read.
    bool from_thumbnail = false;  ///< The image was gone, so the result is second best.
    std::string notes;            ///< Bytes that later stages need, and that have no other place.

    bool operator==(const StageRecord&) const = default;
};

/// All that is found in one figure. Without an image it has no size and no panels.
struct Analysis {
    int width = 0, height = 0;
    Descriptor whole;
    std::vector<Panel> panels;    ///< In reading order. A simple figure has one, described like `whole`.
    std::vector<Region> regions;  ///< Segments of every level, the most salient first.
    std::vector<Pointer> pointers;
    std::vector<Letter> letters;
    std::vector<Word> words;                          ///< In reading order, panel by panel.
    std::vector<LabelProbability> modality, utility;  ///< The likeliest first.
    std::string thumbnail;                            ///< A JPEG, when asked for.
    std::map<std::string, StageRecord> stages;        ///< By name.
    VectorSets vectors;  ///< Any beside the descriptors' signatures. Each set gets a value slot.
    LocalFeatures features;

    bool has_image() const { return !panels.empty(); }
    Box frame() const { return {0, 0, static_cast<float>(width), static_cast<float>(height)}; }
};

/// An example image in a query.
struct Example {
    Descriptor whole;                        ///< The picture, or the panel that holds the chosen region.
    std::vector<Descriptor> regions;         ///< The chosen region, or else those of the picture's pointers.
    std::vector<Descriptor> characteristic;  ///< Its characteristic regions.
    /// The whole picture is meant, so `fused` ignores `regions`.
    bool is_whole = false;
    std::vector<Vector> windows;  ///< The chosen region, as the figures' windows are described.
    /// Null for an example that was made without its pixels, whose source is not looked for.
    std::shared_ptr<const SoughtPicture> picture;

    std::span<const Descriptor> chosen_regions() const {
        return is_whole ? std::span<const Descriptor>() : regions;
    }
};

}  // namespace fovea
