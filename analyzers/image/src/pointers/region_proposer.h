#pragma once

#include "network/network.h"
#include "pointers/find_pointers.h"
#include "pointers/patch.h"

namespace fovea {

/// The position and direction of a pointer.
struct Aim {
    cv::Point2f tip, tail;
    cv::Point2f heading;  ///< A unit vector, or zero for an asterisk.
};

std::vector<Aim> aims_of(const Overlays& overlays);

/// An image pyramid of the picture without its overlays. Each level is half the size of the last.
using Pyramid = std::vector<cv::Mat>;
Pyramid make_pyramid(const cv::Mat& picture);

struct Proposal {
    Box box;
    float probability = 0;
};

/// The proposer looks ahead of a tip at several scales with the same weights. At each it says whether the
/// target is of that size, and where it is. It sees the other pointers, which may converge on the target.
namespace proposer {

const cv::Size patch_size(32, 32);
constexpr int scales = 7, channels = 5;
constexpr float target_pixels = 12;  ///< The side, in patch pixels, of a target whose `size` output is 0.

/// The target's extent at an angle t to the patch's x axis is target_pixels * exp(size + stretch cos 2t +
/// skew sin 2t). So a rotated patch can predict a box that is upright in the picture.
enum Output { fits, centre_x, centre_y, size, stretch, skew };

Patch patch_of(const Aim& aim, int scale, cv::Size picture);
void fill_input(const Pyramid& pyramid, const std::vector<Aim>& aims, const Patch& patch, cv::Mat input);
/// (cos 2t, sin 2t) for the picture's x axis. For its y axis, negate both.
cv::Point2f doubled_angle(const Patch& patch);

}  // namespace proposer

/// A box from each scale, the smallest first, for aims[index].
std::vector<Proposal> propose_regions(const Network& network, const Pyramid& pyramid,
                                      const std::vector<Aim>& aims, int index);

inline Box between(const Box& a, const Box& b) {
    return {(a.x0 + b.x0) / 2, (a.y0 + b.y0) / 2, (a.x1 + b.x1) / 2, (a.y1 + b.y1) / 2};
}

inline Box box_around(cv::Point2f centre, float width, float height) {
    return {centre.x - width / 2, centre.y - height / 2, centre.x + width / 2, centre.y + height / 2};
}

}  // namespace fovea
