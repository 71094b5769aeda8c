#include "pointers/ink.h"

#include <opencv2/imgproc.hpp>

#include "pointers/find_pointers.h"

namespace fovea {
namespace {

/// The contrast of a shaft at `point`: how much nearer its colour is to the pointer's than the background
/// beside it is.
float shaft_contrast(const cv::Mat& picture, const VerifiedCandidate& verified, cv::Point2f point,
                     cv::Point2f normal) {
    const auto distance = [&](float offset) {
        return float(
            cv::norm(colour_at(picture, point + normal * offset) - verified.paint.colour, cv::NORM_L1));
    };
    const float half = verified.shape.design.shaft_width / 2, rim = verified.paint.hollow ? half : 0.6F;
    const float shaft = std::min({distance(0), distance(rim), distance(-rim)});
    const float left = distance(half + 2.5F), right = distance(-half - 2.5F);
    return 0.75F * std::min(left, right) + 0.25F * std::max(left, right) - shaft;
}

}  // namespace

/// Each ray from the tip scores the sum of its contrasts less a share of the contrast near the head; the
/// tail is where that sum peaks. The share is small enough for dashes to outweigh their gaps.
void trace_shaft(const cv::Mat& picture, VerifiedCandidate& verified) {
    PointerDesign design = verified.shape.design;
    const float head = design.head_size(), first = design.head_length + 1;
    if (design.kind != PointerKind::arrow || design.length < 0.75F * verifier::longest_seen * head) return;
    const cv::Point2f tip = verified.shape.tip;
    const float heading = angle_of(verified.shape.direction);
    const cv::Rect2f bounds(0, 0, picture.cols, picture.rows);
    constexpr float step = 1.5F;
    constexpr int rays = 10;
    const int near = std::max(3, int(1.5F * head / step));
    float usual = 0;
    for (const float turn : {-0.05F, 0.F, 0.05F}) {
        const cv::Point2f along = unit_vector(heading + turn);
        float sum = 0;
        for (int i = 0; i < near; ++i)
            sum += shaft_contrast(picture, verified, tip - along * (first + i * step), perpendicular(along));
        usual = std::max(usual, sum / near);
    }
    if (usual < 15) return;
    float best = 0, best_angle = heading, best_length = 0;
    for (int ray = -rays; ray <= rays; ++ray) {
        const float angle = heading + 0.012F * ray;
        const cv::Point2f along = unit_vector(angle);
        float sum = 0, peak = 0;
        for (int i = 0; sum > peak - 0.6F * near * usual && bounds.contains(tip - along * (first + i * step));
             ++i) {
            const float contrast =
                shaft_contrast(picture, verified, tip - along * (first + i * step), perpendicular(along));
            sum += std::clamp(contrast, 0.F, 1.2F * usual) - 0.35F * usual;
            peak = std::max(peak, sum);
            if (sum > best)
                std::tie(best, best_angle, best_length) = std::tuple(sum, angle, first + i * step);
        }
    }
    if (best_length < 0.8F * design.length) return;
    design.length = best_length;
    verified.shape = place_pointer(design, tip, best_angle);
}

void measure_hue(const cv::Mat& picture, VerifiedCandidate& verified) {
    if (saturation_of(verified.paint.colour) < least_saturation) return;
    const PointerShape& shape = verified.shape;
    const bool hollow = verified.paint.hollow;
    // JPEG desaturates edges, so the most saturated sample is nearest to the drawn colour.
    cv::Vec3f purest;
    for (int step = 1; step <= 10; ++step) {
        const float back =
            (shape.design.kind == PointerKind::asterisk ? 0.02F : 0.1F) * step * shape.design.head_length;
        for (const float side : {-1.F, 0.F, 1.F}) {
            const float aside =
                side * (hollow ? back * shape.design.head_width / shape.design.head_length / 2 : 0.7F);
            const cv::Vec3f colour = colour_at(
                picture, shape.tip - shape.direction * back + perpendicular(shape.direction) * aside);
            if (saturation_of(colour) > saturation_of(purest)) purest = colour;
        }
    }
    if (saturation_of(purest) >= least_saturation) verified.paint.colour = purest;
}

void add_ink(cv::Mat& ink, cv::Size size, const std::vector<cv::Point2f>& outline, float rim) {
    if (ink.empty()) ink = cv::Mat::zeros(size, CV_8U);
    std::vector<std::vector<cv::Point>> polygon(1);
    for (const cv::Point2f vertex : outline) polygon[0].emplace_back(cvFloor(vertex.x), cvFloor(vertex.y));
    cv::fillPoly(ink, polygon, 255);
    cv::polylines(ink, polygon, true, 255, std::max(1, cvRound(2 * rim)));
}

std::string colour_name(const cv::Vec3f& colour) {
    if (saturation_of(colour) < least_saturation)
        return colour[1] > 170 ? "white" : colour[1] < 85 ? "black" : "grey";
    cv::Mat3f hsv;
    cv::cvtColor(cv::Mat3f(1, 1, colour / 255), hsv, cv::COLOR_BGR2HSV);
    const float hue = hsv(0)[0];
    if (hue < 18 || hue >= 335) return "red";
    return hue < 44 ? "orange" : hue < 72 ? "yellow" : hue < 165 ? "green" : hue < 258 ? "blue" : "purple";
}

/// Inpaints from the edge of the mask inward: each pixel takes the mean of its neighbours that are already
/// known.
void erase_ink(cv::Mat& picture, const cv::Mat& ink) {
    if (ink.empty()) return;
    const cv::Rect bounds({}, picture.size());
    const cv::Rect area = (cv::boundingRect(ink) - cv::Point(1, 1) + cv::Size(2, 2)) & bounds;
    enum State : uchar { known, queued = 1, hidden = 255 };
    cv::Mat1b states = ink(area) != 0;
    cv::Mat pixels = picture(area);
    const auto each_neighbour = [&](cv::Point at, const auto& visit) {
        for (int y = std::max(0, at.y - 1); y < std::min(area.height, at.y + 2); ++y) {
            for (int x = std::max(0, at.x - 1); x < std::min(area.width, at.x + 2); ++x)
                visit(cv::Point(x, y));
        }
    };
    std::vector<cv::Point> all, front, next;
    cv::findNonZero(states, all);
    for (const cv::Point at : all) {
        each_neighbour(
            at, [&](cv::Point other) { states(at) = states(other) == known ? uchar{queued} : states(at); });
        if (states(at) == queued) front.push_back(at);
    }
    const int channels = picture.channels();
    for (; !front.empty(); front.swap(next), next.clear()) {
        for (const cv::Point at : front) {
            cv::Vec3i sum;
            int count = 0;
            each_neighbour(at, [&](cv::Point other) {
                if (states(other) == hidden) {
                    states(other) = queued;
                    next.push_back(other);
                }
                if (states(other) != known) return;
                for (int c = 0; c < channels; ++c) sum[c] += pixels.ptr(other.y, other.x)[c];
                ++count;
            });
            for (int c = 0; c < channels; ++c)
                pixels.ptr(at.y, at.x)[c] = uchar((sum[c] + count / 2) / std::max(1, count));
        }
        for (const cv::Point at : front) states(at) = known;
    }
}

}  // namespace fovea
