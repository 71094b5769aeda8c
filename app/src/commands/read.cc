#include <fmt/core.h>

#include "command.h"
#include "fovea/read_figures.h"

namespace fovea::app {
namespace {

std::vector<std::string> inputs;

Status print_records() {
    size_t refused = 0;
    read_figures({inputs.begin(), inputs.end()},
                 {.figure = [](SourceFigure&& source) { fmt::print("{}\n", figure_to_json(source.figure)); },
                  .refusal =
                      [&](const std::string& origin, const std::string& cause) {
                          fmt::print(stderr, "{}: {}\n", origin, cause);
                          ++refused;
                      }});
    if (refused == 0) return succeeded;
    fmt::print(stderr, "{} refused\n", refused);
    return some_items_failed;
}

const Command command("read", "Print the records that index would see, as JSON Lines",
                      "fovea read articles/ pubmed.xml > records.jsonl",
                      {{"INPUT", &inputs, "Articles, archives, manifests, images, or folders of them", true}},
                      print_records);

}  // namespace
}  // namespace fovea::app
