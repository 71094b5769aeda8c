#include <fmt/format.h>

#include "command.h"
#include "example_collection.h"

namespace fovea::app {
namespace {

std::string folder;

const Command command("example", "Draw a small synthetic collection to try Fovea on", "fovea example demo",
                      {{"FOLDER", &folder, "Where to put the figures, their records, topics and qrels",
                        true}},
                      [] {
                          const int count = write_example_collection(folder);
                          fmt::print(stderr, "Drew {} synthetic figures in {}\n", count, folder);
                          return succeeded;
                      });

}  // namespace
}  // namespace fovea::app
