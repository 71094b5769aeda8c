#include <hwy/targets.h>

#include <boost/test/unit_test.hpp>

#include "fovea/error.h"
#include "pointers/hidden_markov.h"
#include "small_network.h"

using namespace fovea;
using namespace fovea::test;

namespace {

cv::Mat plain_convolution(const Layer& layer, const cv::Mat& input) {
    cv::Mat padded;
    cv::copyMakeBorder(input, padded, layer.padding, layer.padding, layer.padding, layer.padding,
                       cv::BORDER_CONSTANT);
    const cv::Size room = padded.size() - (layer.kernel - cv::Size(1, 1)) * layer.dilation - cv::Size(1, 1);
    cv::Mat output(room / layer.stride + cv::Size(1, 1), CV_32FC(layer.outputs));
    for (int pixel = 0; pixel < output.size().area(); ++pixel) {
        const int y = pixel / output.cols, x = pixel % output.cols;
        cv::Mat1f window(1, layer.weights.rows);
        for (int i = 0; i < window.cols; ++i) {
            const int tap = i / input.channels();
            window(i) = padded.ptr<float>(
                y * layer.stride + tap / layer.kernel.width * layer.dilation,
                x * layer.stride + tap % layer.kernel.width * layer.dilation)[i % input.channels()];
        }
        const cv::Mat1f sums(window * layer.weights + layer.bias);
        std::copy(sums.begin(), sums.end(), output.ptr<float>(y, x));
    }
    return output;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(learned_models)

BOOST_AUTO_TEST_CASE(every_instruction_set_convolves_like_a_plain_loop) {
    const Network network = small_network();
    ForwardPass pass;
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        // The smaller picture reuses the larger one's memory.
        for (const cv::Size size : {cv::Size(23, 18), {9, 13}}) {
            pass.prepare(network, 2, size);
            for (int item = 0; item < 2; ++item) noise(size, 3, item + 1).copyTo(pass.input(item));
            pass.run();
            cv::Mat expected = noise(size, 3, 2);
            for (const Layer& layer : network.layers) {
                expected = plain_convolution(layer, expected);
                if (&layer != &network.layers.back())
                    expected = cv::Mat(cv::max(expected.reshape(1), 0)).reshape(layer.outputs);
            }
            BOOST_TEST(cv::norm(pass.output(1), expected, cv::NORM_INF) < 1e-4, hwy::TargetName(target));
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

BOOST_AUTO_TEST_CASE(a_stored_network_comes_back_or_is_refused) {
    const Network network = small_network();
    const std::string bytes = network.serialise();
    const Network loaded = Network::parse(bytes);
    BOOST_TEST(loaded.layers.at(2).kernel == cv::Size(3, 2));
    BOOST_TEST(cv::norm(loaded.layers.at(2).weights, network.layers[2].weights, cv::NORM_INF) < 1e-3);
    BOOST_CHECK_THROW(Network::parse(bytes.substr(0, bytes.size() - 1)), CorruptError);
    BOOST_CHECK_THROW(Network::parse(std::string(40, '\0')), CorruptError);
}

BOOST_AUTO_TEST_CASE(a_markov_likelihood_sums_over_paths) {
    const HiddenMarkov model{cv::Mat1f({2, 2}, {0.6F, 0.4F, 0, 1}),
                             cv::Mat1f({2, 2}, {0.9F, 0.1F, 0.2F, 0.8F})};
    // The paths are 0 0 1 and 0 1 1.
    const double expected = 0.9 * 0.6 * 0.1 * 0.4 * 0.8 + 0.9 * 0.4 * 0.8 * 0.8;
    BOOST_TEST(model.log_likelihood({0, 1, 1}) == std::log(expected), boost::test_tools::tolerance(1e-5));
}

BOOST_AUTO_TEST_SUITE_END()
