#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace fovea::app {

struct ServiceOptions {
    std::string host = "127.0.0.1";
    unsigned port = 8080;              ///< 0 takes a free one.
    std::string prefix;                ///< "/figures", for a proxy that leaves it in the path.
    std::vector<std::string> origins;  ///< The sites whose pages may call the service, or "*".
    std::vector<std::string> names;    ///< Host names, beside localhost, that a loopback service answers to.
    std::string weights;               ///< A file for read_weights, or empty.
};

/// Serves until the process ends. `on_listening` gets the page's address. Throws Error if it cannot start.
void serve(const std::filesystem::path& index, ServiceOptions options,
           const std::function<void(const std::string&)>& on_listening);

}  // namespace fovea::app
