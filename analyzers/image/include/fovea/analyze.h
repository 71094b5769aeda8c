#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fovea/analysis.h"
#include "fovea/encoder_name.h"
#include "fovea/figure.h"

namespace fovea {

/// How the region that a pointer means is chosen. `kim` needs the whole collection, which index_figures and
/// analyze_figures have; for one figure it gives the square.
enum class RegionSelector { learned, square, nearest_centroid, kim };
constexpr std::array<std::string_view, 4> selector_names{"learned", "square", "nearest-centroid", "kim"};
/// Throws RequestError for any other name.
RegionSelector selector_named(std::string_view name);

/// What AnalysisOptions::extras may name.
std::vector<std::string> optional_descriptor_names();

struct AnalysisOptions {
    RegionSelector selector = RegionSelector::learned;
    bool thumbnail = false;
    /// The optional descriptors to keep, for the whole figure, its panels and its pointers' regions.
    std::vector<std::string> extras;
    EncoderName encoder;  ///< From fetch_encoder(). Its vectors go into Analysis::vectors.
};

/// The whole analysis of a figure, from the bytes of its image file. Without an image only the labels
/// that text can give are filled. Runs on the calling thread alone, and is thread-safe and deterministic.
/// Throws Error for an image that is damaged, of an unknown format or past the limits.
Analysis analyze_figure(const Figure& figure, std::optional<std::string_view> image,
                        const AnalysisOptions& options = {});

/// The name and version of each stage that `options` turns on. A version covers the stage's code and models,
/// the options that it depends on and, where it reads it, the imaging lexicon. That of "descriptors" is
/// descriptor_model_id() followed by the extras.
std::map<std::string, std::string> stage_versions(const AnalysisOptions& options);

/// Makes a stored analysis equal to analyze_figure's for the same image bytes. It runs only the stages whose
/// version or inputs differ from their records, or that were run on the thumbnail, and calls `load_image` at
/// most once, if one of them needs pixels. For a changed image, start from an empty analysis.
///
/// If `load_image` gives nothing, what needs the image is kept with its old record. The exception is
/// descriptors of another model, or without the wanted extras: they are made from the thumbnail, if there is
/// one. Throws Error as analyze_figure does, and then leaves `analysis` unchanged.
void update_analysis(Analysis& analysis, const Figure& figure,
                     const std::function<std::optional<std::string>()>& load_image,
                     const AnalysisOptions& options);

/// The part of an example image that a user chose, in one of these ways or none.
struct Selection {
    std::optional<Box> box;
    /// Keep only the box's foreground segments, as in Kim et al. section 2.2.
    bool foreground = false;
    Polygon polygon;
    std::vector<int> segments;  ///< Ids from the SVG layer.
};

/// Throws Error as analyze_figure does, and for a selection outside the image.
Example describe_example(std::string_view image, const Selection& selection = {},
                         const AnalysisOptions& options = {});

/// Names the models and algorithms behind descriptors. Those made under different names cannot be compared.
std::string descriptor_model_id();

}  // namespace fovea
