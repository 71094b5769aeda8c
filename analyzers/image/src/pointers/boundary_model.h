#pragma once

#include <optional>

#include "pointers/hidden_markov.h"
#include "pointers/pointer_shapes.h"

namespace fovea {

/// A closed polygon, with the winding order of PointerShape::outline. Segment i starts at vertex i.
using Boundary = std::vector<cv::Point2f>;

/// The recogniser of You et al. section 3.2: a Markov random field labels a boundary's segments as parts
/// of a pointer, and three hidden Markov models classify the sequence of labels.
struct BoundaryModel {
    static constexpr int angle_bins = 24, length_bins = 12;

    /// A row for each part and a column for each bin: log(p(bin | part) / p(bin)).
    cv::Mat1f angle_densities, length_densities;
    /// log P(the column's part follows the row's), skipping segments labelled as noise.
    cv::Mat1f successors;
    std::array<HiddenMarkov, 3> classes;  ///< Straight arrow, curved arrow and arrowhead.

    /// The column of angle_densities for segment i between the neighbours `before` and `after`.
    static int angle_bin(const Boundary& boundary, int before, int i, int after);
    /// The column of length_densities for segment i, binned by length / sqrt(area of the polygon).
    static int length_bin(const Boundary& boundary, int i);

    std::string serialise() const;
    static BoundaryModel parse(std::string_view bytes);
};

struct Recognition {
    PointerKind kind = PointerKind::arrow;
    cv::Point2f tip, tail;
    Boundary boundary;  ///< Starting at the tip.
    std::vector<Part> parts;
    float score = 0;  ///< Near the mean log-likelihood ratio of a segment. Tissue seldom scores above 0.
};

/// Where the tip is expected.
struct Vicinity {
    cv::Point2f centre;
    float radius = std::numeric_limits<float>::infinity();
};

/// Nothing if the boundary has too few or too many segments, or none can start a head in `tip`.
std::optional<Recognition> recognise_boundary(const BoundaryModel& model, const Boundary& boundary,
                                              Vicinity tip = {});

}  // namespace fovea
