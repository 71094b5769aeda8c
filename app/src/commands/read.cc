#include <fmt/format.h>

#include <map>

#include "command.h"
#include "fovea/read_figures.h"
#include "terminal.h"

namespace fovea::app {
namespace {

std::vector<std::string> inputs;

Status print_records() {
    Refusals refusals;
    std::map<std::string, size_t> passed_over;
    read_figures(
        {inputs.begin(), inputs.end()},
        {.figure = [](SourceFigure&& source) { fmt::print("{}\n", figure_to_json(source.figure)); },
         .refusal = [&](const std::string& origin, const std::string& cause) { refusals.add(origin, cause); },
         .warning =
             [](const std::string& origin, const std::string& cause) {
                 print_error(fmt::format("{}: warning: {}", origin, cause));
             },
         .passed_over = [&](const std::string& kind) { ++passed_over[kind]; }});
    std::string counts;
    for (const auto& [kind, count] : passed_over)
        counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", count, kind);
    if (!counts.empty()) fmt::print(stderr, "passed over: {}\n", printable(counts));
    return refusals.sum_up();
}

const Command command("read", "Print the records that index would see, as JSON Lines",
                      "fovea read articles/ pubmed.xml > records.jsonl",
                      {{"INPUT", &inputs, "Articles, archives, manifests, images, or folders of them", true}},
                      print_records);

}  // namespace
}  // namespace fovea::app
