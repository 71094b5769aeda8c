#include <boost/test/unit_test.hpp>
#include <map>

#include "decode/decode_image.h"
#include "fovea/bytes.h"
#include "fovea/train_pointers.h"
#include "image/drawn_arrows.h"
#include "image/small_network.h"
#include "learning/linear_classifier.h"
#include "learning/measures.h"
#include "network/trainer.h"
#include "pointers/lessons.h"
#include "support/files.h"

using namespace fovea;
using namespace fovea::test;

BOOST_AUTO_TEST_SUITE(training)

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

BOOST_AUTO_TEST_CASE(a_stored_classifier_separates_three_clouds) {
    cv::RNG random(1);
    const std::map<std::string, cv::Point2f> centres{{"a", {0, 0}}, {"b", {4, 0}}, {"c", {0, 4}}};
    std::vector<LinearClassifier::Sample> samples;
    for (int i = 0; i < 60; ++i) {
        for (const auto& [label, centre] : centres)
            samples.push_back(
                {{{"y", centre.y + random.gaussian(1)}, {"x", centre.x + random.gaussian(1)}}, label});
    }
    const std::string bytes = LinearClassifier::train(samples, 1, 1).serialise();
    BOOST_TEST((bytes == LinearClassifier::train(samples, 1, 1).serialise()));
    const LinearClassifier classifier = LinearClassifier::parse(bytes);
    for (const auto& [label, centre] : centres) {
        const LabelProbability best =
            classifier.classify({{"x", centre.x}, {"y", centre.y}, {"unmet", 9}})[0];
        BOOST_TEST(best.label == label);
        BOOST_TEST(best.probability > 0.9F);
    }
    BOOST_TEST(classifier.classify({{"x", 2}, {"y", -1}})[1].probability > 0.25F);
    BOOST_CHECK_THROW(LinearClassifier::parse(bytes.substr(0, bytes.size() - 1)), CorruptError);
}

BOOST_AUTO_TEST_CASE(a_markov_fit_finds_where_the_state_changes) {
    // Baum-Welch must move the change of state from the middle, where it starts, to after the fifth.
    const HiddenMarkov fitted = HiddenMarkov::fit(2, 2, std::vector(50, std::vector{0, 0, 0, 0, 0, 1, 1, 1}));
    BOOST_TEST(fitted.transitions(0, 0) == 0.8F, boost::test_tools::tolerance(0.03F));
}

BOOST_AUTO_TEST_CASE(a_logistic_fit_recovers_exact_odds) {
    const Logistic model = Logistic::fit({{1, 0}, {1, 1}}, {0.2F, 0.5F}, {{0, 0}}, 1e-6);
    BOOST_TEST(Logistic::parse(model.serialise()).logit({1, 2}) == std::log(4.F),
               boost::test_tools::tolerance(0.01F));
}

BOOST_AUTO_TEST_CASE(roc_area_counts_ties_as_half) {
    BOOST_TEST(roc_area({{3, true}, {2, false}, {2, true}, {1, false}}) == 3.5 / 4);
}

BOOST_AUTO_TEST_CASE(training_is_seeded_and_never_reads_a_test_figure) {
    const test::ScratchFolder data;
    // Blotches give the detector mistakes for the verifier to learn from.
    const cv::Mat plain = tissue({320, 320}) > 118;
    cv::Mat marked = plain.clone();
    marked(cv::Rect(80, 120, 130, 80)) = black;
    fill(marked, turned(block_arrow, 0, {150, 160}), white);
    data.write("radiology/marked.png", encode_png(marked));
    data.write("radiology/plain.png", encode_png(plain));
    std::string labelled;
    for (int i = 0; i < 8; ++i) {
        labelled +=
            R"({"id":"m)" + std::to_string(i) +
            R"(","image":"marked.png","pointers":[{"kind":"arrow","tip":[150,160],"tail":[100,160],"target":[152,140,190,180]}]})"
            "\n";
    }
    data.write("radiology/pointers-train.jsonl", labelled);
    data.write("radiology/pointers-test.jsonl", R"({"id":"t","article":"PMC1","image":"absent.png"})");
    data.write("radiology/figures.jsonl", R"({"id":"t","image":"absent.png","caption":"CT"}
{"id":"sibling","article":"PMC1","image":"absent.png","caption":"CT"}
{"id":"b","image":"plain.png","caption":"CT"})");
    data.write("modality/figures.jsonl", "");
    const test::ScratchFolder first, second;
    for (const auto* models : {&first, &second})
        train_pointer_models({data.path, models->path, {"boundaries", "decision", "regions"}, 0.0004});
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator(first.path)) {
        const std::filesystem::path name = entry.path().filename();
        BOOST_TEST((read_file(entry.path()) == read_file(second / name)), name);
        BOOST_TEST(std::filesystem::exists(test::source_path("analyzers/image/models") / name));
        ++files;
    }
    BOOST_TEST(files == 4);
    const auto networks = [&] {
        Corpus corpus = read_corpus(data.path);
        const OverlayModels& shipped = OverlayModels::shipped();
        mark_unlabelled(corpus, shipped.detector, shipped.verifier);
        const Schedule brief{2, [](const Network&, const std::string&) {}};
        return train_detector(corpus, brief).serialise() +
               train_verifier(corpus, shipped.detector, brief).serialise();
    };
    const std::string once = networks();
    BOOST_TEST((networks() == once));
}

BOOST_AUTO_TEST_SUITE_END()
