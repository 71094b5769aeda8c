#include "pointers/detector.h"

#include <opencv2/imgproc.hpp>

#include "decode/decode_image.h"
#include "pointers/pointer_shapes.h"

namespace fovea {
namespace {

constexpr float input_scale = 1.F / 64;

template <int Channels>
void fill_grey_row(const uchar* grey, int count, float* __restrict input) {
    for (int x = 0; x < count; ++x) {
        for (int c = 0; c < Channels; ++c)
            input[x * Channels + c] = c == 0 ? (grey[x] - 128) * input_scale : 0;
    }
}

template <int Channels>
void fill_row(const uchar* blue, const uchar* green, const uchar* red, int count, float* __restrict input) {
    for (int x = 0; x < count; ++x, input += Channels) {
        const int b = blue[x], g = green[x], r = red[x];
        input[0] = (0.114F * b + 0.587F * g + 0.299F * r - 128) * input_scale;
        input[1] = (std::max(b, std::max(g, r)) - std::min(b, std::min(g, r))) * input_scale;
        if constexpr (Channels == 4) {
            input[2] = (r - g) * input_scale;
            input[3] = (b - g) * input_scale;
        }
    }
}

bool is_peak(const cv::Mat& map, int x, int y, int channel) {
    const float value = map.ptr<float>(y, x)[channel];
    for (int j = std::max(0, y - 1); j < std::min(map.rows, y + 2); ++j) {
        for (int i = std::max(0, x - 1); i < std::min(map.cols, x + 2); ++i) {
            if (map.ptr<float>(j, i)[channel] > value) return false;
        }
    }
    return true;
}

float size_from(float logarithm) {
    return detector::unit_size * std::exp(std::clamp(logarithm, -1.2F, 1.7F));
}

DetectedCandidate read_candidate(const float* cell, cv::Point2f centre) {
    using namespace detector;
    const float* likeliest = std::max_element(cell + kinds, cell + label);
    return {centre + cv::Point2f(cell[tip_x], cell[tip_y]) * stride,
            unit_vector(std::atan2(cell[direction_y], cell[direction_x])), size_from(cell[head_size]),
            PointerKind(likeliest - cell - kinds) == PointerKind::asterisk, cell[tip]};
}

/// Non-maximum suppression: neighbouring cells detect the same pointer, but pointers that converge on one tip
/// are distinct.
bool repeats(const DetectedCandidate& a, const DetectedCandidate& b) {
    return length_of(a.tip - b.tip) < std::max(6.F, 0.6F * std::max(a.head_size, b.head_size)) &&
           (a.asterisk || b.asterisk || a.direction.dot(b.direction) > 0.6F);
}

void keep_distinct(Detections& found) {
    std::ranges::stable_sort(found.labels, std::greater(), &LabelCandidate::logit);
    std::ranges::stable_sort(found.pointers, std::greater(), &DetectedCandidate::logit);
    constexpr size_t most = 64;
    std::vector<DetectedCandidate> distinct;
    for (const DetectedCandidate& candidate : found.pointers) {
        if (distinct.size() == most) break;
        if (std::ranges::none_of(distinct,
                                 [&](const DetectedCandidate& kept) { return repeats(kept, candidate); }))
            distinct.push_back(candidate);
    }
    found.pointers = std::move(distinct);
}

}  // namespace

void fill_input(const cv::Mat& pixels, cv::Mat input) {
    if (pixels.channels() == 1) {
        const auto fill = input.channels() == 2 ? fill_grey_row<2> : fill_grey_row<4>;
        for (int y = 0; y < pixels.rows; ++y) fill(pixels.ptr(y), pixels.cols, input.ptr<float>(y));
        return;
    }
    std::vector<cv::Mat> planes;
    cv::split(pixels, planes);
    const auto fill = input.channels() == 2 ? fill_row<2> : fill_row<4>;
    for (int y = 0; y < pixels.rows; ++y)
        fill(planes[0].ptr(y), planes[1].ptr(y), planes[2].ptr(y), pixels.cols, input.ptr<float>(y));
}

Detections detect_at_scale(const Network& network, const cv::Mat& pixels, float least_logit) {
    using namespace detector;
    Detections found;
    if (std::min(pixels.cols, pixels.rows) < stride) return found;
    thread_local ForwardPass pass;
    pass.prepare(network, 1, pixels.size());
    fill_input(pixels, pass.input(0));
    pass.run();
    const cv::Mat map = pass.output(0);
    for (int y = 0; y < map.rows; ++y) {
        for (int x = 0; x < map.cols; ++x) {
            const auto* cell = map.ptr<float>(y, x);
            // A high-scoring cell that is no local maximum may still belong to a second pointer.
            if (cell[tip] > least_logit && (cell[tip] > 0 || is_peak(map, x, y, tip)))
                found.pointers.push_back(read_candidate(cell, cell_centre(x, y)));
            if (cell[label] > least_logit && is_peak(map, x, y, label)) {
                const cv::Point2f size(size_from(cell[label_width]), size_from(cell[label_height]));
                const cv::Point2f middle =
                    cell_centre(x, y) + cv::Point2f(cell[label_x], cell[label_y]) * stride;
                found.labels.push_back({{middle - size / 2, middle + size / 2}, cell[label]});
            }
        }
    }
    keep_distinct(found);
    return found;
}

Detections detect(const Network& network, const cv::Mat& picture, float least_logit, double least_scale,
                  const std::vector<cv::Rect>& close_ups) {
    Detections all;
    cv::Mat seen = picture;
    // Enlargement is capped, since pointers span several pixels even in a small picture.
    const double first_scale =
        std::clamp(double(detector::side) / std::max(picture.cols, picture.rows), least_scale, 1.5);
    for (const double scale : {first_scale, first_scale / 3}) {
        const cv::Size size(cvRound(picture.cols * scale), cvRound(picture.rows * scale));
        if (size.empty()) break;
        seen = resample(seen, size);
        const cv::Point2f zoom(float(picture.cols) / size.width, float(picture.rows) / size.height);
        const auto restore = [&](cv::Point2f p) { return cv::Point2f(p.x * zoom.x, p.y * zoom.y); };
        // The second scale is only for what is too large for the first.
        const float least_size = scale == first_scale ? 0 : 7;
        const Detections found = detect_at_scale(network, seen, least_logit);
        for (DetectedCandidate candidate : found.pointers) {
            if (candidate.head_size < least_size) continue;
            candidate.tip = restore(candidate.tip);
            candidate.head_size /= scale;
            all.pointers.push_back(candidate);
        }
        for (const auto& [box, logit] : found.labels) {
            if (box.height >= least_size)
                all.labels.push_back({{restore(box.tl()), restore(box.br())}, logit});
        }
    }
    for (const cv::Rect& frame : close_ups) {
        if (first_scale > 0.85 || std::max(frame.width, frame.height) > detector::side / first_scale)
            continue;
        for (DetectedCandidate candidate : detect_at_scale(network, picture(frame), least_logit).pointers) {
            candidate.tip += cv::Point2f(frame.tl());
            all.pointers.push_back(candidate);
        }
    }
    keep_distinct(all);
    return all;
}

}  // namespace fovea
