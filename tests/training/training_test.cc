#include <boost/test/unit_test.hpp>
#include <map>

#include "decode/decode_image.h"
#include "fovea/bytes.h"
#include "fovea/error.h"
#include "fovea/train_pointers.h"
#include "image/drawn_arrows.h"
#include "image/small_network.h"
#include "learning/linear_classifier.h"
#include "learning/measures.h"
#include "network/losses.h"
#include "network/training_run.h"
#include "pointers/lessons.h"
#include "support/files.h"

using namespace fovea;
using namespace fovea::test;

namespace {

/// Stands in for PyTorch: it runs the network, records what it is taught, and changes no weight.
struct RecordingLearner : Learner {
    Network held;
    ForwardPass pass;
    int items = 0;
    std::vector<double> input_sums, slope_norms, rates;

    void start(const Network& network, int batch, cv::Size size) override {
        held = network;
        items = batch;
        pass.prepare(held, batch, size);
    }
    void forward(const cv::Mat& inputs, cv::Mat& outputs) override {
        const auto part = [&](const cv::Mat& all, int i) {
            return all.rowRange(i * all.rows / items, (i + 1) * all.rows / items);
        };
        for (int i = 0; i < items; ++i) part(inputs, i).copyTo(pass.input(i));
        pass.run();
        for (int i = 0; i < items; ++i) pass.output(i).copyTo(part(outputs, i));
        input_sums.push_back(cv::sum(inputs.reshape(1))[0]);
    }
    void update(const cv::Mat& slopes, float learning_rate) override {
        slope_norms.push_back(cv::norm(slopes));
        rates.push_back(learning_rate);
    }
    Network network() override { return held; }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(training)

BOOST_AUTO_TEST_CASE(slopes_match_finite_differences) {
    const std::vector<std::function<float(float, float&)>> losses{
        [](float x, float& slope) { return binary_loss(x, slope, true, 2); },
        [](float x, float& slope) { return focal_loss(x, slope, true, 2); },
        [](float x, float& slope) { return focal_loss(x, slope, false, 2); },
        [](float x, float& slope) { return regression_loss(x, slope, 0.2F, 2); },
        [](float x, float& slope) {
            std::array<float, 2> logits{x, 1}, slopes{};
            const float loss = class_loss(logits.data(), slopes.data(), 2, 1, 2);
            slope = slopes[0];
            return loss;
        }};
    for (const auto& loss : losses) {
        for (const float x : {-2.F, 0.1F, 1.5F}) {
            float slope = 0;
            const float difference = (loss(x + 0.01F, slope) - loss(x - 0.01F, slope)) / 0.02F;
            loss(x, slope);
            BOOST_TEST(slope == difference, boost::test_tools::tolerance(0.01F));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_run_warms_up_then_slows_and_clears_its_slopes) {
    RecordingLearner learner;
    TrainingRun run(learner, small_network(), 2, {13, 10});
    run.slope(1).ptr<float>()[15] = 3;
    for (int step = 0; step < 100; ++step) run.step(step / 100.F, 6);
    BOOST_TEST(learner.slope_norms[0] == 3);
    BOOST_TEST(learner.slope_norms[1] == 0);
    BOOST_TEST(learner.rates[0] == 0.008 / 50, boost::test_tools::tolerance(1e-4));
    BOOST_TEST(learner.rates[75] == 0.008 / 4, boost::test_tools::tolerance(1e-4));
    BOOST_TEST(run.recent_loss() == 3);
}

BOOST_AUTO_TEST_CASE(without_pytorch_training_says_what_to_install_before_it_reads_data) {
    const test::ScratchFolder empty;
    // An interpreter that is absent, one that fails, and one that prints something else.
    for (const std::string& python :
         {(empty / "python").string(), std::string("false"), std::string("echo")}) {
        BOOST_CHECK_EXCEPTION(
            train_pointer_models(
                {.data = empty.path, .models = empty.path, .stages = {"regions"}, .python = python}),
            Error, [](const Error& error) {
                return std::string(error.what()).find("pip install -e training/python") != std::string::npos;
            });
    }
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
    std::array<RecordingLearner, 2> learners;
    const std::vector<std::string> stages{"boundaries", "decision", "regions"};
    train_pointer_models({data.path, first.path, stages, 0.0004}, &learners.front());
    train_pointer_models({data.path, second.path, stages, 0.0004}, &learners.back());
    int files = 0;
    for (const auto& entry : std::filesystem::directory_iterator(first.path)) {
        const std::filesystem::path name = entry.path().filename();
        BOOST_TEST((read_file(entry.path()) == read_file(second / name)), name);
        BOOST_TEST(std::filesystem::exists(test::source_path("analyzers/image/models") / name));
        ++files;
    }
    BOOST_TEST(files == 4);
    for (RecordingLearner& learner : learners) {
        Corpus corpus = read_corpus(data.path);
        const OverlayModels& shipped = OverlayModels::shipped();
        mark_unlabelled(corpus, shipped.detector, shipped.verifier);
        const Schedule brief{2, [](const std::string&) {}};
        train_detector(learner, corpus, brief);
        train_verifier(learner, corpus, shipped.detector, brief);
    }
    BOOST_TEST(learners[0].input_sums == learners[1].input_sums);
    BOOST_TEST(learners[0].slope_norms == learners[1].slope_norms);
    BOOST_TEST(std::ranges::min(learners[0].slope_norms) > 0);
}

BOOST_AUTO_TEST_SUITE_END()
