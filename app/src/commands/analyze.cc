#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "analysis_json.h"
#include "file_name.h"
#include "fovea/analyze_figures.h"
#include "fovea/bytes.h"
#include "hit_json.h"
#include "result_text.h"
#include "terminal.h"

namespace fovea::app {
namespace {

std::vector<std::string> inputs;
std::string draw_folder, selector = "learned";
unsigned jobs = 0;
bool as_json = false, no_captions = false;

std::string plain_lines(const std::string& id, const Analysis& analysis) {
    std::string text = printable(id) + ": ";
    if (!analysis.modality.empty())
        text += fmt::format("{} ({:.2f}), ", analysis.modality[0].label, analysis.modality[0].probability);
    if (!analysis.has_image()) return text + "no image";
    const auto counted = [](size_t count, const char* noun) {
        return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
    };
    text +=
        fmt::format("{} x {}, {}, {}", analysis.width, analysis.height,
                    counted(analysis.panels.size(), "panel"), counted(analysis.pointers.size(), "pointer"));
    for (const Pointer& pointer : analysis.pointers) {
        text += fmt::format("\n  {} {} at {:.0f},{:.0f} marks {}", pointer.colour,
                            pointer_kind_names[static_cast<int>(pointer.kind)], pointer.tip.x, pointer.tip.y,
                            box_text(pointer.roi.box));
        if (!pointer.phrase.empty()) text += ": " + printable(pointer.phrase);
    }
    return text;
}

void present(AnalysedFigure&& figure) {
    const auto& [id, analysis, drawing] = figure;
    if (!drawing.empty())
        write_file(std::filesystem::path(draw_folder) / (file_name_for(id) + ".analysis.png"), drawing);
    fmt::print("{}\n", as_json ? dump_json(analysis_to_json(id, analysis)) : plain_lines(id, analysis));
}

Status analyze() {
    if (!draw_folder.empty()) std::filesystem::create_directories(draw_folder);
    Refusals refusals;
    analyze_figures(
        {inputs.begin(), inputs.end()},
        {.selector = selector_named(selector),
         .uses_text = !no_captions,
         .draws = !draw_folder.empty(),
         .jobs = jobs,
         .on_figure = present,
         .on_refusal = [&](const std::string& origin,
                           const std::string& cause) { refusals.add(origin, cause); },
         .on_warning = [](const std::string& origin,
                          const std::string& cause) { print_error(origin + ": warning: " + cause); }});
    return refusals.sum_up();
}

const Command command("analyze",
                      "Find the panels, pointers, regions and modality of figures, without an index",
                      "fovea analyze figures.jsonl --json --draw drawn/",
                      {{"INPUT", &inputs, "Images, records, articles, or folders of them", true},
                       {"--json", &as_json, "Print a line of JSON for each figure"},
                       {"--jobs", &jobs, "Figures to analyse at once; 0 uses every core"},
                       {"--draw", &draw_folder,
                        "Write each figure into this folder, with what was found drawn on it"},
                       {"--selector",
                        &selector,
                        "How a pointer's region is chosen",
                        false,
                        {selector_names.begin(), selector_names.end()}},
                       {"--no-captions", &no_captions, "Use the pixels alone"}},
                      analyze);

}  // namespace
}  // namespace fovea::app
