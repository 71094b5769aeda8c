#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "decode/decode_image.h"
#include "descriptors/extras.h"

namespace fovea {

// MPEG-7 colour layout (Kasutani and Yamada 2001): the DCT of an 8 x 8 thumbnail in YCrCb, in zigzag order,
// with 21 coefficients of Y and 6 of each chroma. The three lowest of each count double in the distance.
ExtraBytes colour_layout(const cv::Mat& bgr) {
    cv::Mat thumbnail, planes[3];
    cv::cvtColor(resample(bgr, {8, 8}), thumbnail, cv::COLOR_BGR2YCrCb);
    thumbnail.convertTo(thumbnail, CV_32F, 1, -128);
    cv::split(thumbnail, planes);
    ExtraBytes bytes;
    for (int c = 0; c < 3; ++c) {
        cv::Mat1f spectrum;
        cv::dct(planes[c], spectrum);
        for (int diagonal = 0; diagonal < (c == 0 ? 6 : 3); ++diagonal) {
            const float scale = (diagonal < 2 ? 1 : std::sqrt(0.5F)) / 8;
            for (int i = 0; i <= diagonal; ++i) {
                const int row = diagonal % 2 == 1 ? i : diagonal - i;
                bytes.push_back(cv::saturate_cast<uchar>(128 + spectrum(row, diagonal - row) * scale));
            }
        }
    }
    return bytes;
}

// Four colours by k-means in CIE LUV. They are laid out from dark to light over 16 slots, each as long as its
// share, so that Euclidean distance approximates the earth mover's distance between two palettes.
ExtraBytes dominant_colours(const cv::Mat& bgr) {
    constexpr int colours = 4, side = 32, count = side * side, slots = 16;
    cv::Mat small, luv;
    cv::resize(bgr, small, {side, side}, 0, 0, cv::INTER_NEAREST);
    small.convertTo(small, CV_32F, 1.0 / 255);
    cv::cvtColor(small, luv, cv::COLOR_BGR2Luv);
    auto* pixels = luv.ptr<cv::Vec3f>();
    std::stable_sort(pixels, pixels + count,
                     [](const cv::Vec3f& a, const cv::Vec3f& b) { return a[0] < b[0]; });
    std::vector<int> labels(count);
    for (int i = 0; i < count; ++i) labels[i] = i * colours / count;
    cv::Mat1f centres;
    cv::kmeans(luv.reshape(1, count), colours, labels, {cv::TermCriteria::COUNT, 10, 0}, 1,
               cv::KMEANS_USE_INITIAL_LABELS, centres);
    std::ranges::sort(labels, {}, [&](int label) { return std::pair(centres(label, 0), label); });

    ExtraBytes bytes;
    for (int slot = 0; slot < slots; ++slot) {
        for (int c = 0; c < 3; ++c) {
            float sum = 0;
            for (int i = 0; i < count / slots; ++i) sum += centres(labels[slot * (count / slots) + i], c);
            bytes.push_back(cv::saturate_cast<uchar>(sum * slots / count + (c == 0 ? 0 : 110)));
        }
    }
    return bytes;
}

}  // namespace fovea
