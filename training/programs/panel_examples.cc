// Gives the Python step `panels` what only the analyzer can compute.
//   panel_examples examples RECORDS OUTPUT [MODELS]   writes OUTPUT.cuts and OUTPUT.panels
//   panel_examples split RECORDS MODELS               prints each figure's panels, as `fovea analyze --json`
//   does
// A record has `image`, perhaps `caption`, and for `examples` either `boxes` or a `count` of panels.
// Each output is a table of 32-bit floats: its number of columns, and then rows of record, label and
// features.
#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "decode/decode_image.h"
#include "descriptors/describe_region.h"
#include "panels/cut_search.h"
#include "panels/panels.h"
#include "stages/panel_stages.h"

namespace {

using namespace fovea;
using nlohmann::json;

class Table {
  public:
    explicit Table(const std::string& path) : file_(path, std::ios::binary) {
        file_.exceptions(std::ios::failbit | std::ios::badbit);
    }

    void add(int record, bool label, const Features& features) {
        ByteWriter row;
        if (std::exchange(empty_, false)) row.real(static_cast<float>(features.size() + 2));
        row.real(static_cast<float>(record));
        row.real(label ? 1 : 0);
        for (const float value : features) row.real(value);
        file_ << row.bytes;
    }

  private:
    std::ofstream file_;
    bool empty_ = true;
};

/// A cut is right if it has panels on both sides, takes little from any, and is about the best to part them
/// so.
std::vector<bool> right_cuts(cv::Rect box, const std::vector<Cut>& cuts, const std::vector<cv::Rect>& truth) {
    struct Verdict {
        std::vector<bool> sides;
        float loss = 0;  ///< The largest share of a panel that is on the wrong side.
    };
    std::vector<Verdict> verdicts;
    for (const Cut& cut : cuts) {
        Verdict& verdict = verdicts.emplace_back();
        const int origin = Sheet::start(box, cut.axis);
        for (const cv::Rect& panel : truth) {
            const cv::Rect part = panel & box;
            if (part.area() < 0.3 * std::min(panel.area(), box.area())) continue;
            const int start = Sheet::start(part, cut.axis), extent = Sheet::extent(part, cut.axis);
            const int before = origin + cut.begin - start, after = start + extent - origin - cut.end;
            verdict.sides.push_back(after > before);
            verdict.loss = std::max(verdict.loss,
                                    static_cast<float>(std::min(before, after)) / static_cast<float>(extent));
        }
    }
    std::vector<bool> right;
    for (const Verdict& verdict : verdicts) {
        const auto is_better = [&](const Verdict& other) {
            return other.sides == verdict.sides && other.loss < verdict.loss - 0.025F;
        };
        right.push_back(std::set(verdict.sides.begin(), verdict.sides.end()).size() == 2 &&
                        verdict.loss < 0.2F && std::ranges::none_of(verdicts, is_better));
    }
    return right;
}

bool is_panel(cv::Rect box, const std::vector<cv::Rect>& truth) {
    return std::ranges::any_of(truth,
                               [&](cv::Rect panel) { return overlap(to_box(box), to_box(panel)) > 0.7F; });
}

/// Where only the count is known, the models supply the boxes. Empty if they cannot.
std::vector<cv::Rect> truth_of(const json& record, const DecodedImage& image, LayoutEvidence& evidence,
                               const std::optional<PanelModels>& models) {
    std::vector<cv::Rect> truth;
    for (const std::array<float, 4> box : record.value("boxes", json::array()))
        truth.push_back(
            covering_rect(image.to_pixels(Box{box[0], box[1], box[2], box[3]}), image.pixels.size()));
    const int count = record.value("count", static_cast<int>(truth.size()));
    // bench_panels measures on these.
    if (record.contains("count") && hash_bytes(record["id"].get<std::string>()) % 2 == 1) return {};
    if (count == 1) return {evidence.content()};
    if (!truth.empty() || !models) return truth;
    const auto judge = [&](cv::Rect, const Survey& survey) { return models->cut_probabilities(survey); };
    truth = best_partition(explore_cuts(evidence, judge), *models, count, 8);
    return std::ssize(truth) == count ? truth : std::vector<cv::Rect>{};
}

/// The search follows the right cuts, and the wrong ones that the models favour or, without models, random
/// ones.
void write_examples(const json& record, int number, Workspace& work, const std::optional<PanelModels>& models,
                    Table& cuts, Table& panels) {
    const DecodedImage& image = *work.image();
    LayoutEvidence evidence(image.pixels, work.sub_captions());
    if (evidence.content().empty()) return;
    if (record.value("letters", true)) evidence.read_letters(letters_of(work));
    const std::vector<cv::Rect> truth = truth_of(record, image, evidence, models);
    if (truth.empty()) return;
    cv::RNG random(number + 1);
    explore_cuts(evidence, [&](cv::Rect box, const Survey& survey) {
        const std::vector<bool> right = right_cuts(box, survey.cuts, truth);
        std::vector<float> chances =
            models ? models->cut_probabilities(survey) : std::vector<float>(right.size());
        panels.add(number, is_panel(box, truth), survey.as_panel);
        for (size_t i = 0; i < right.size(); ++i) {
            cuts.add(number, right[i], survey.of_cuts[i]);
            chances[i] = right[i] ? std::max(chances[i], 0.5F)
                                  : std::max(chances[i], random.uniform(0.F, models ? 0.011F : 0.06F));
        }
        return chances;
    });
}

void print_panels(const json& record, Workspace& work, const PanelModels& models) {
    const DecodedImage& image = *work.image();
    const std::vector<SubCaption>& parts = work.sub_captions();
    const Layout layout = split_panels(
        image.pixels, parts, [&] { return letters_of(work); }, models);
    std::vector<Panel> panels;
    panels.reserve(layout.frames.size());
    for (const cv::Rect& frame : layout.frames) panels.push_back({image.to_original(to_box(frame))});
    link_sub_captions(parts, layout.letters, panels);
    json line{{"id", record["id"]}};
    for (const Panel& panel : panels) {
        if (!panel.label.empty())
            line["sub_captions"].push_back(
                {{"panel", line["panels"].size()}, {"label", panel.label}, {"text", panel.caption}});
        line["panels"].push_back({panel.box.x0, panel.box.y0, panel.box.x1, panel.box.y1});
    }
    fmt::print("{}\n", line.dump());
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const bool examples = argc > 3 && arguments[0] == "examples";
    if (!examples && (argc != 4 || arguments[0] != "split"))
        throw Error("usage: panel_examples (examples RECORDS OUTPUT [MODELS] | split RECORDS MODELS)");
    std::optional<PanelModels> models;
    if (!examples || argc > 4) models = PanelModels::parse(read_file(arguments.back()));
    std::optional<Table> cuts, panels;
    if (examples) {
        cuts.emplace(arguments[2] + ".cuts");
        panels.emplace(arguments[2] + ".panels");
    }
    std::istringstream lines(read_file(arguments[1]));
    int number = 0;
    for (std::string line; std::getline(lines, line); ++number) {
        const json record = json::parse(line);
        const Figure figure{.image = record["image"], .caption = record.value("caption", "")};
        const std::string bytes = read_file(figure.image);
        const AnalysisOptions options;
        Analysis analysis;
        Workspace work(analysis, figure, options, [&] { return std::string_view(bytes); });
        if (examples) {
            write_examples(record, number, work, models, *cuts, *panels);
        } else {
            print_panels(record, work, *models);
        }
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
