// The program `fovea`. Loading the image, archive and network libraries takes several times as long as a
// search, so this links none of them. It answers searches that need no image file, and hands all else to
// `fovea-full`.
#include <fmt/format.h>
#include <unistd.h>

#include <cstring>

#include "command.h"
#include "example_file.h"

namespace fovea::app {
namespace {

char** arguments = nullptr;

[[noreturn]] void hand_over() {
    const std::filesystem::path full =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("fovea-full");
    execv(full.c_str(), arguments);
    fmt::print(stderr, "fovea: cannot run {}: {}\n", full.string(), std::strerror(errno));
    std::exit(failed);
}

}  // namespace

void add_example_file(SearchRequest&, const std::filesystem::path&, const std::optional<Box>&) {
    hand_over();
}

}  // namespace fovea::app

int main(int argc, char** argv) {
    fovea::app::arguments = argv;
    if (argc < 2 || std::string_view(argv[1]) != "search") fovea::app::hand_over();
    return fovea::app::run_program(argc, argv);
}
