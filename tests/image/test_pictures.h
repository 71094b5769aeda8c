#pragma once

#include <boost/test/unit_test.hpp>
#include <numeric>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <string>

#include "fovea/distance.h"
#include "fovea/error.h"

namespace fovea::test {

/// By OpenCV's codecs, not Fovea's.
inline std::string encoded(const cv::Mat& pixels, const std::string& extension = ".png",
                           const std::vector<int>& options = {}) {
    std::vector<uchar> bytes;
    cv::imencode(extension, pixels, bytes, options);
    return {bytes.begin(), bytes.end()};
}

/// Smooth random blotches, like tissue, with no white in them.
inline cv::Mat blotches(cv::Size size, int seed) {
    cv::Mat small(size / 12 + cv::Size(2, 2), CV_8UC3), large;
    cv::RNG(seed).fill(small, cv::RNG::UNIFORM, 30 + seed % 3 * 30, 130 + seed % 3 * 30);
    cv::resize(small, large, size, 0, 0, cv::INTER_LINEAR);
    return large;
}

inline float cosine(const Descriptor& a, const Descriptor& b) {
    const Vector &x = a.signature, &y = b.signature;
    return std::inner_product(x.values.begin(), x.values.end(), y.values.begin(), 0.F) / (x.scale * y.scale);
}

/// The message of the Error that `work` throws, or "".
template <class Work>
std::string refusal_of(Work work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

}  // namespace fovea::test

#define CHECK_REFUSED(expression, words)                                                                \
    do {                                                                                                \
        const std::string message = fovea::test::refusal_of([&] { expression; });                       \
        BOOST_TEST(message.find(words) != std::string::npos, '"' << message << "\" lacks " << (words)); \
    } while (false)
