#include <fmt/format.h>

#include "command.h"
#include "service/http_service.h"

namespace fovea::app {
namespace {

std::string index_path;
ServiceOptions options;

Status serve_index() {
    serve(index_path, options, [](const std::string& address) {
        fmt::print("Serving {} at {}\n", index_path, address);
        std::fflush(stdout);
    });
    return succeeded;
}

const Command command(
    "serve", "Serve the search page and the JSON API", "fovea serve idx --port 8080",
    {{"INDEX", &index_path, "An index folder, or a stub file that lists shards", true},
     {"--port", &options.port, "0 takes a free one"},
     {"--host", &options.host, "The address to listen on; 0.0.0.0 opens it to the network"},
     {"--prefix", &options.prefix, "The path that a proxy leaves in front, such as /figures"},
     {"--weights", &options.weights, "A file of weights, as 'fovea tune' writes"},
     {"--origin", &options.origins,
      "A site whose pages may call it, such as https://portal.example.org; may be repeated"},
     {"--name", &options.names, "A host name that a proxy passes on to a loopback service; may be repeated"}},
    serve_index);

}  // namespace
}  // namespace fovea::app
