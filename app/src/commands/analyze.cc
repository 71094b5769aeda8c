#include "fovea/analyze.h"

#include <fmt/core.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <nlohmann/json.hpp>

#include "analysis_json.h"
#include "command.h"
#include "fovea/analysis_picture.h"
#include "fovea/bytes.h"
#include "fovea/caption_cluster_selector.h"
#include "fovea/read_figures.h"

namespace fovea::app {
namespace {

std::vector<std::string> inputs;
std::string draw_folder, selector = "learned";
unsigned jobs = 0;
bool as_json = false, no_captions = false;

const std::map<std::string, RegionSelector> selectors{{"learned", RegionSelector::learned},
                                                      {"square", RegionSelector::square},
                                                      {"nearest-centroid", RegionSelector::nearest_centroid},
                                                      {"kim", RegionSelector::square}};

std::string json_line(const std::string& id, const Analysis& analysis) {
    return analysis_to_json(id, analysis).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string plain_lines(const std::string& id, const Analysis& analysis) {
    std::string text = id + ": ";
    if (!analysis.modality.empty())
        text += fmt::format("{} ({:.2f}), ", analysis.modality[0].label, analysis.modality[0].probability);
    if (analysis.panels.empty()) return text + "no image";
    const auto counted = [](size_t count, const char* noun) {
        return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
    };
    text +=
        fmt::format("{} x {}, {}, {}", analysis.width, analysis.height,
                    counted(analysis.panels.size(), "panel"), counted(analysis.pointers.size(), "pointer"));
    for (const Pointer& pointer : analysis.pointers) {
        const Box& box = pointer.roi.box;
        text += fmt::format("\n  {} {} at {:.0f},{:.0f} marks {:.0f},{:.0f},{:.0f},{:.0f}", pointer.colour,
                            pointer_kind_names[static_cast<int>(pointer.kind)], pointer.tip.x, pointer.tip.y,
                            box.x0, box.y0, box.x1, box.y1);
        if (!pointer.phrase.empty()) text += ": " + pointer.phrase;
    }
    return text;
}

/// An id may hold anything. One that is not a plain file name is cleaned, and kept distinct by its hash.
std::string drawing_name(const std::string& id) {
    std::string name = id.substr(0, 120);
    for (char& c : name)
        c = std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '.' ? c : '_';
    if (name != id) name += fmt::format("-{:016x}", hash_bytes(id));
    return name + ".analysis.png";
}

struct Item {
    SourceFigure source;
    Analysis analysis;
    std::string output, failure;
};

/// Kim et al.'s selector is a pass over the whole collection, so nothing is printed before it.
bool selects_over_collection() {
    return selector == "kim";
}

void present_item(Item& item) try {
    if (!item.failure.empty()) return;
    const std::string& id = item.source.figure.id;
    if (item.source.load_image && !draw_folder.empty()) {
        write_file(std::filesystem::path(draw_folder) / drawing_name(id),
                   draw_analysis_png(item.source.load_image(), item.analysis));
    }
    item.output = as_json ? json_line(id, item.analysis) : plain_lines(id, item.analysis);
} catch (const std::exception& error) {
    item.failure = item.source.figure.id + ": " + error.what();
}

void analyze_item(Item& item) try {
    std::optional<std::string> image;
    if (item.source.load_image) image = item.source.load_image();
    item.analysis = analyze_figure(no_captions ? Figure{} : item.source.figure, image,
                                   {.selector = selectors.at(selector)});
} catch (const std::exception& error) {
    item.failure = item.source.figure.id + ": " + error.what();
}

void select_over_collection(std::vector<Item>& items) {
    std::vector<Figure> figures;
    std::vector<Analysis> analyses;
    for (Item& item : items) {
        figures.push_back(no_captions ? Figure{} : item.source.figure);
        analyses.push_back(std::move(item.analysis));
    }
    select_by_caption_clusters(figures, analyses);
    for (size_t i = 0; i < items.size(); ++i) items[i].analysis = std::move(analyses[i]);
}

Status analyze() {
    if (!draw_folder.empty()) std::filesystem::create_directories(draw_folder);
    const int cores = tbb::info::default_concurrency();
    const int threads = jobs == 0 ? cores : static_cast<int>(std::min<unsigned>(jobs, cores));
    tbb::task_arena arena(threads);
    size_t refused = 0;
    const auto refuse = [&](const std::string& origin, const std::string& cause) {
        fmt::print(stderr, "{}: {}\n", origin, cause);
        ++refused;
    };
    // Figures go in batches, which keeps the output in order and the memory bounded.
    std::vector<Item> batch;
    const auto finish_batch = [&] {
        const auto for_each_item = [&](void (*work)(Item&)) {
            arena.execute(
                [&] { tbb::parallel_for(size_t{0}, batch.size(), [&](size_t i) { work(batch[i]); }); });
        };
        for_each_item(analyze_item);
        if (selects_over_collection()) select_over_collection(batch);
        for_each_item(present_item);
        for (const Item& item : batch) {
            if (item.failure.empty()) {
                fmt::print("{}\n", item.output);
            } else {
                refuse(item.source.origin, item.failure);
            }
        }
        batch.clear();
    };
    const auto take = [&](SourceFigure&& source) {
        batch.push_back({std::move(source)});
        if (std::ssize(batch) >= 16 * threads && !selects_over_collection()) finish_batch();
    };
    read_figures({inputs.begin(), inputs.end()}, {.figure = take, .refusal = refuse});
    finish_batch();
    if (refused == 0) return succeeded;
    fmt::print(stderr, "{} refused\n", refused);
    return some_items_failed;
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
                        {"learned", "square", "nearest-centroid", "kim"}},
                       {"--no-captions", &no_captions, "Use the pixels alone"}},
                      analyze);

}  // namespace
}  // namespace fovea::app
