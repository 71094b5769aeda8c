#include "pointers/region_proposer.h"

#include <opencv2/imgproc.hpp>

#include "pointers/detector.h"

namespace fovea {

std::vector<Aim> aims_of(const Overlays& overlays) {
    std::vector<Aim> aims;
    aims.reserve(overlays.pointers.size());
    for (const Pointer& pointer : overlays.pointers)
        aims.push_back({to_cv(pointer.tip), to_cv(pointer.tail.value_or(pointer.tip)),
                        overlays.headings.at(aims.size())});
    return aims;
}

Pyramid make_pyramid(const cv::Mat& picture) {
    Pyramid pyramid{grey_if_possible(picture)};
    while (pyramid.size() < 6 && std::min(pyramid.back().cols, pyramid.back().rows) >= 4) {
        const cv::Size size = pyramid.back().size() / 2;
        cv::Mat half;
        cv::resize(pyramid.back()(cv::Rect({}, size * 2)), half, size, 0, 0, cv::INTER_AREA);
        pyramid.push_back(half);
    }
    return pyramid;
}

Patch proposer::patch_of(const Aim& aim, int scale, cv::Size picture) {
    // Targets run from 2% to 40% of the longer side.
    const float pitch =
        0.02F * std::pow(1.65F, scale) * std::max(picture.width, picture.height) / target_pixels;
    if (aim.heading == cv::Point2f()) return Patch::facing(patch_size, {16, 16}, aim.tip, {1, 0}, pitch);
    return Patch::facing(patch_size, {10, 16}, aim.tip, aim.heading, pitch);
}

void proposer::fill_input(const Pyramid& pyramid, const std::vector<Aim>& aims, const Patch& patch,
                          cv::Mat input) {
    Patch reduced = patch;
    size_t level = 0;
    for (; reduced.pitch() > 1.4F && level + 1 < pyramid.size(); ++level) {
        for (cv::Point2f* vector : {&reduced.origin, &reduced.across, &reduced.down}) *vector /= 2;
    }
    cv::Mat2f tones(patch.size);
    fovea::fill_input(reduced.cut(pyramid[level]), tones);
    cv::Scalar mean, deviation;
    cv::meanStdDev(tones(cv::Rect(8, 8, 16, 16)), mean, deviation);
    const float middle = float(mean[0]), gain = float(1 / (deviation[0] + 0.1));
    cv::Mat1b lines(patch.size, 0);
    for (const Aim& aim : aims) {
        const auto fine = [&](cv::Point2f point) {
            return cv::Point((patch.to_patch(point) - cv::Point2f(0.5F, 0.5F)) * 16);
        };
        cv::line(lines, fine(aim.tail), fine(aim.tip), 100, 1, cv::LINE_AA, 4);
        cv::line(lines, fine(aim.tip), fine(aim.tip), 255, 2, cv::LINE_8, 4);
    }
    const float scale =
        std::log(patch.pitch() * target_pixels / (0.09F * std::max(pyramid[0].cols, pyramid[0].rows)));
    for (int y = 0; y < input.rows; ++y) {
        auto* row = input.ptr<cv::Vec<float, channels>>(y);
        for (int x = 0; x < input.cols; ++x) {
            const cv::Vec2f& tone = tones(y, x);
            row[x] = {tone[0] / 2, std::clamp((tone[0] - middle) * gain, -3.F, 3.F), tone[1],
                      lines(y, x) / 128.F, scale / 2};
        }
    }
}

cv::Point2f proposer::doubled_angle(const Patch& patch) {
    return unit_vector(2 * std::atan2(patch.down.x, patch.across.x));
}

/// Each patch is seen mirrored too, and the two answers are averaged.
std::vector<Proposal> propose_regions(const Network& network, const Pyramid& pyramid,
                                      const std::vector<Aim>& aims, int index) {
    using namespace proposer;
    thread_local ForwardPass pass;
    pass.prepare(network, 2 * scales, patch_size);
    std::array<Patch, size_t{2} * scales> patches;
    for (int scale = 0; scale < scales; ++scale) {
        patches[scale] = patches[scales + scale] = patch_of(aims[index], scale, pyramid[0].size());
        patches[scales + scale].down *= -1;
        fill_input(pyramid, aims, patches[scale], pass.input(scale));
        cv::flip(pass.input(scale), pass.input(scales + scale), 0);
    }
    pass.run();
    const auto box_of = [&](int item) {
        const Patch& patch = patches[item];
        const auto* output = pass.output(item).ptr<float>();
        const float wider = doubled_angle(patch).dot({output[stretch], output[skew]});
        const auto extent = [&](float logarithm) {
            return patch.pitch() * target_pixels * std::exp(std::clamp(logarithm, -2.F, 2.F));
        };
        const cv::Point2f centre =
            patch.to_picture(patch.anchor + cv::Point2f(output[centre_x], output[centre_y]) * target_pixels);
        return box_around(centre, extent(output[size] + wider), extent(output[size] - wider));
    };
    std::array<float, scales> logits{};
    for (int item = 0; item < 2 * scales; ++item)
        logits[item % scales] += pass.output(item).ptr<float>()[fits] / 2;
    std::vector<Proposal> proposals;
    for (const float probability : softmax(logits.data(), scales)) {
        const int scale = int(proposals.size());
        proposals.push_back({between(box_of(scale), box_of(scales + scale)), probability});
    }
    return proposals;
}

}  // namespace fovea
