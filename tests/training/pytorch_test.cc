#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <iostream>

#include "fovea/bytes.h"
#include "image/small_network.h"
#include "network/losses.h"
#include "network/training_run.h"
#include "support/files.h"

using namespace fovea;
using namespace fovea::test;

namespace {

const char* interpreter() {
    return std::getenv("FOVEA_PYTORCH");
}

boost::test_tools::assertion_result has_pytorch(boost::unit_test::test_unit_id) {
    if (interpreter() == nullptr) std::cerr << "skipping a test: FOVEA_PYTORCH names no interpreter\n";
    return interpreter() != nullptr;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(pytorch)

BOOST_AUTO_TEST_CASE(runs_and_stores_the_shipped_networks_as_the_analyzer_does,
                     *boost::unit_test::precondition(has_pytorch)) {
    const auto learner = pytorch_learner(interpreter());
    const cv::Size size(80, 64);
    for (const char* name : {"pointer-detector.net", "pointer-verifier.net", "region-proposer.net"}) {
        const std::string stored = read_file(source_path("analyzers/image/models") / name);
        const Network network = Network::parse(stored);
        TrainingRun run(*learner, network, 2, size);
        ForwardPass pass;
        pass.prepare(network, 2, size);
        for (const int item : {0, 1}) {
            noise(size, network.inputs, item + 1).copyTo(run.input(item));
            run.input(item).copyTo(pass.input(item));
        }
        run.forward();
        pass.run();
        for (const int item : {0, 1})
            BOOST_TEST(cv::norm(run.output(item), pass.output(item), cv::NORM_RELATIVE | cv::NORM_INF) < 1e-5,
                       name);
        BOOST_TEST((learner->network().serialise() == stored), name);
    }
}

BOOST_AUTO_TEST_CASE(learns_what_no_linear_model_can, *boost::unit_test::precondition(has_pytorch)) {
    Network network{2, {{32, {1, 1}, 1, 0}, {16, {1, 1}, 1, 0}}};
    cv::RNG random(1);
    initialise(network, random);
    const auto learner = pytorch_learner(interpreter());
    TrainingRun run(*learner, network, 1, {100, 1});
    run.peak_rate = 0.05F;
    int right = 0;
    for (int step = 0; step < 300; ++step) {
        const cv::Mat2f points = noise({100, 1}, 2, step + 1);
        points.copyTo(run.input(0));
        run.forward();
        right = 0;
        float loss = 0;
        for (int i = 0; i < 100; ++i) {
            const float logit = *run.output(0).ptr<float>(0, i);
            const bool truth = points(i)[0] * points(i)[1] > 0;
            loss += binary_loss(logit, *run.slope(0).ptr<float>(0, i), truth);
            right += int((logit > 0) == truth);
        }
        run.step(step / 300.F, loss);
    }
    BOOST_TEST(right >= 93);
}

BOOST_AUTO_TEST_SUITE_END()
