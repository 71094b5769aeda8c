#include <hwy/targets.h>

#include <boost/test/unit_test.hpp>

#include "fovea/error.h"
#include "network/trainer.h"
#include "pointers/hidden_markov.h"
#include "pointers/logistic.h"

using namespace fovea;

namespace {

Network small_network() {
    Network network{3, {{16, {4, 4}, 2}, {48, {3, 3}, 1, 2, 2}, {64, {3, 2}, 2}, {16, {1, 1}, 1, 0}}};
    cv::RNG random(7);
    initialise(network, random);
    for (Layer& layer : network.layers) random.fill(layer.bias, cv::RNG::NORMAL, 0, 0.1);
    return network;
}

cv::Mat noise(cv::Size size, int channels, int seed) {
    cv::Mat values(size.height, size.width * channels, CV_32F);
    cv::RNG(seed).fill(values, cv::RNG::NORMAL, 0, 1);
    return values.reshape(channels);
}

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

BOOST_AUTO_TEST_CASE(gradients_match_finite_differences) {
    Network network = small_network();
    Trainer trainer(network, 1, {13, 10});
    noise({13, 10}, 3, 1).copyTo(trainer.pass.input(0));
    const cv::Mat slopes = noise(trainer.slope(0).size(), 16, 2);
    const auto loss = [&] {
        trainer.pass.run();
        return trainer.pass.output(0).dot(slopes);
    };
    loss();
    slopes.copyTo(trainer.slope(0));
    trainer.back_propagate();
    for (int i = 0; i < std::ssize(network.layers); ++i) {
        cv::Mat1f& weights = network.layers[i].weights;
        const cv::Mat nudge = noise(weights.size(), 1, 3) * 1e-4;
        weights += nudge;
        const double above = loss();
        weights -= 2 * nudge;
        const double below = loss();
        weights += nudge;
        const cv::Mat1f& gradient = trainer.weight_gradient(i);
        BOOST_TEST(std::abs(gradient.dot(nudge) - (above - below) / 2) < 0.03 * 1e-4 * cv::norm(gradient));
    }
}

BOOST_AUTO_TEST_CASE(training_learns_what_no_linear_model_can) {
    Network network{2, {{32, {1, 1}, 1, 0}, {16, {1, 1}, 1, 0}}};
    cv::RNG random(1);
    initialise(network, random);
    Trainer trainer(network, 1, {100, 1});
    trainer.peak_rate = 0.05F;
    int right = 0;
    for (int step = 0; step < 300; ++step) {
        const cv::Mat2f points = noise({100, 1}, 2, step + 1);
        points.copyTo(trainer.pass.input(0));
        trainer.pass.run();
        right = 0;
        for (int i = 0; i < 100; ++i) {
            const float logit = *trainer.pass.output(0).ptr<float>(0, i);
            const bool truth = points(i)[0] * points(i)[1] > 0;
            binary_loss(logit, *trainer.slope(0).ptr<float>(0, i), truth);
            right += int((logit > 0) == truth);
        }
        trainer.step(step / 300.F);
    }
    BOOST_TEST(right >= 93);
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
    // Baum-Welch must move the change of state from the middle, where it starts, to after the fifth.
    const HiddenMarkov fitted = HiddenMarkov::fit(2, 2, std::vector(50, std::vector{0, 0, 0, 0, 0, 1, 1, 1}));
    BOOST_TEST(fitted.transitions(0, 0) == 0.8F, boost::test_tools::tolerance(0.03F));
}

BOOST_AUTO_TEST_CASE(a_logistic_fit_recovers_exact_odds) {
    const Logistic model = Logistic::fit({{1, 0}, {1, 1}}, {0.2F, 0.5F}, {{0, 0}}, 1e-6);
    BOOST_TEST(Logistic::parse(model.serialise()).logit({1, 2}) == std::log(4.F),
               boost::test_tools::tolerance(0.01F));
}

BOOST_AUTO_TEST_SUITE_END()
