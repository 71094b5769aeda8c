#include <fmt/format.h>

#include <algorithm>

#include "command.h"
#include "fovea/error.h"

#ifdef FOVEA_TRAINING
#include "fovea/read_figures.h"
#include "fovea/train_figure_models.h"
#include "fovea/train_pointers.h"
#endif

namespace fovea::app {
namespace {

std::string data, models, python = "python3";
std::vector<std::string> only;
double effort = 1;

#ifdef FOVEA_TRAINING

std::vector<std::string> stages() {
    std::vector<std::string> names(pointer_stages.begin(), pointer_stages.end());
    names.insert(names.end(), {"visual-concepts", "utility"});
    return names;
}

Status train() {
    if (!(effort > 0 && effort <= 100))
        throw Error(fmt::format("--effort is {}, but must be above 0 and at most 100", effort));
    if (!std::filesystem::is_directory(data)) throw Error(fmt::format("{} is not a folder", data));
    std::filesystem::create_directories(models);
    const std::vector<std::string> wanted = only.empty() ? stages() : only;
    const auto report = [](const std::string& news) { fmt::print(stderr, "{}\n", news); };
    train_pointer_models({data, models, wanted, effort, report, python});
    const auto wants = [&](const char* stage) { return std::ranges::count(wanted, stage) > 0; };
    const FigureTraining training{.data = data, .output = models, .report = report};
    if (wants("visual-concepts")) train_visual_concepts(training);
    if (wants("utility")) {
        std::vector<Figure> articles;
        read_figures({training.data / "articles/xml"},
                     {.figure = [&](SourceFigure&& source) { articles.push_back(source.figure); },
                      .refusal = [&](const std::string& origin,
                                     const std::string& cause) { report(origin + ": " + cause); }});
        train_utility_model(training, articles);
    }
    return succeeded;
}

#else

std::vector<std::string> stages() {
    return {};
}

Status train() {
    throw Error("this build has no training; configure Fovea's source with -DFOVEA_TRAINING=ON and build it");
}

#endif

const Command command("train", "Rebuild the pointer, region, visual concept and utility models",
                      "fovea train data/ analyzers/image/models",
                      {{"DATA", &data, "The folder that holds radiology/ and modality/", true},
                       {"MODELS", &models, "Where to write the model files; build again to use them", true},
                       {"--only", &only, "Train this stage alone; may be repeated", false, stages()},
                       {"--effort", &effort, "Scales the number of training steps"},
                       {"--python", &python,
                        "The Python interpreter that has PyTorch and Fovea's training package"}},
                      train);

}  // namespace
}  // namespace fovea::app
