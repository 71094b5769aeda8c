#include "fovea/duplicates.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "analysis_json.h"
#include "command.h"
#include "fovea/bytes.h"
#include "fovea/facet_table.h"
#include "hit_json.h"
#include "result_text.h"
#include "terminal.h"

namespace fovea::app {
namespace {

struct {
    std::string index, draw_folder;
    std::vector<std::string> filters;
    unsigned jobs = 0;
    bool as_json = false;
} duplicates_options;

std::string duplicate_json(const Duplicate& duplicate, const std::string& drawing) {
    nlohmann::ordered_json json;
    for (const auto& [id, article, box] : duplicate.places)
        json["figures"].push_back({{"id", id}, {"article", article}, {"box", box_to_json(box)}});
    json["mirrored"] = duplicate.is_mirrored;
    if (!drawing.empty()) json["drawing"] = drawing;
    return dump_json(json);
}

std::string duplicate_line(const Duplicate& duplicate, const std::string& drawing) {
    const auto& [here, there] = duplicate.places;
    return printable(fmt::format("{} {}  {} {}{}{}", here.id, box_text(here.box), there.id,
                                 box_text(there.box), duplicate.is_mirrored ? "  mirrored" : "",
                                 drawing.empty() ? "" : "  " + drawing));
}

Status list_duplicates() {
    const auto& given = duplicates_options;
    if (!given.draw_folder.empty()) std::filesystem::create_directories(given.draw_folder);
    size_t count = 0;
    find_duplicates(
        given.index, {parse_filters(given.filters), !given.draw_folder.empty(), given.jobs},
        [&](const Duplicate& duplicate) {
            ++count;
            std::string drawing;
            if (!duplicate.drawing.empty()) {
                drawing = std::filesystem::path(given.draw_folder) / fmt::format("pair-{:04}.png", count);
                write_file(drawing, duplicate.drawing);
            }
            fmt::print("{}\n", (given.as_json ? duplicate_json : duplicate_line)(duplicate, drawing));
        });
    fmt::print(stderr, "{} {}\n", count, count == 1 ? "pair" : "pairs");
    return succeeded;
}

const Command duplicates_command(
    "duplicates", "List the panels that recur across articles", "fovea duplicates idx --draw pairs/",
    {{"INDEX", &duplicates_options.index, "An index folder, or a stub file that lists shards", true},
     {"--draw", &duplicates_options.draw_folder, "Write each pair into this folder, side by side"},
     {"--filter", &duplicates_options.filters,
      "NAME=VALUE: look only for these figures' panels, in the whole index. " + filter_names()},
     {"--jobs", &duplicates_options.jobs, "Figures to look for at once; 0 uses every core"},
     {"--json", &duplicates_options.as_json, "Print a line of JSON for each pair"}},
    list_duplicates);

}  // namespace
}  // namespace fovea::app
