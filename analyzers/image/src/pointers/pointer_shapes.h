#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "fovea/analysis.h"

namespace fovea {

/// The parts of a pointer's boundary, in the order in which they are met from the tip: out along one
/// side, and back along the other.
enum class Part : std::uint8_t {
    flank_out,     ///< From the tip to a barb.
    barb_end_out,  ///< The blunt end of an open head's stroke.
    barb_out,      ///< From a barb to the shaft.
    shaft_out,
    bend_out,  ///< One of several segments along a curved shaft.
    tail,
    bend_back,
    shaft_back,
    barb_back,
    barb_end_back,
    flank_back,
    notch_out,  ///< From an arrowhead's barb to the notch in its base.
    base,       ///< The base of an arrowhead without a notch.
    notch_back,
    noise,  ///< The paper's NULL label.
};
constexpr int part_count = int(Part::noise) + 1;

/// The proportions of a pointer. Lengths are in pixels.
struct PointerDesign {
    PointerKind kind = PointerKind::arrow;
    float head_length = 12, head_width = 10;  ///< Both are an asterisk's diameter.
    float length = 40;                        ///< From the tip to the tail, along the shaft.
    float shaft_width = 3;                    ///< Also the width of an asterisk's arms.
    float notch = 0;                          ///< How far the head's base is cut in, over its length.
    float flank_bow = 0;                      ///< How far its flanks curve inward, over its width.
    float stroke = 0;                         ///< If above 0, the head is an open V of lines this wide.
    float taper = 1;                          ///< The tail's width over the shaft's.
    float bend = 0;                           ///< The radians through which the shaft turns.
    int arms = 6;
    bool star = false;

    float head_size() const { return std::sqrt(head_length * head_width); }
};

/// A PointerDesign at a position and angle in a picture.
struct PointerShape {
    PointerDesign design;
    cv::Point2f tip, tail;
    cv::Point2f direction;  ///< A unit vector: the way that the head points.
    std::vector<cv::Point2f> outline;
    std::vector<Part> parts;  ///< Of the edge that leaves each vertex.
};

/// `angle` is the direction of pointing, in radians from the x axis towards the y axis.
PointerShape place_pointer(const PointerDesign& design, cv::Point2f tip, float angle);

inline cv::Point2f unit_vector(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

inline float angle_of(cv::Point2f vector) {
    return std::atan2(vector.y, vector.x);
}

inline cv::Point2f perpendicular(cv::Point2f vector) {
    return {-vector.y, vector.x};
}

inline float length_of(cv::Point2f vector) {
    return std::sqrt(vector.dot(vector));
}

inline cv::Point2f to_cv(Point point) {
    return {point.x, point.y};
}

}  // namespace fovea
