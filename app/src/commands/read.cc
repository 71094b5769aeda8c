#include <fmt/format.h>

#include <map>

#include "command.h"
#include "file_name.h"
#include "fovea/image_file.h"
#include "fovea/read_figures.h"
#include "terminal.h"

namespace fovea::app {
namespace {

std::vector<std::string> inputs;
std::string image_folder;

/// Returns where it wrote the picture.
std::filesystem::path write_picture(const SourceFigure& source) {
    const std::string bytes = source.load_image();
    const std::optional<std::string_view> type = image_media_type(bytes);
    if (!type) throw Error(source.figure.image + ": it is not an image");
    // "image/svg+xml" gives "svg".
    const std::string_view subtype = split_list(*type, "/+").at(1);
    std::filesystem::path file =
        resolved_input(image_folder) /
        fmt::format("{}.{}", file_name_for(source.figure.id), subtype == "jpeg" ? "jpg" : subtype);
    if (!std::filesystem::exists(file))
        write_file(file, bytes);
    else if (read_file(file) != bytes)
        throw Error(fmt::format("{} is there already, and is another picture", file.string()));
    return file;
}

void print_record(SourceFigure& source, Refusals& refusals) {
    try {
        if (!image_folder.empty() && source.load_image) source.figure.image = write_picture(source);
    } catch (const Error& error) {
        refusals.add(source.origin, error.what());
    }
    std::string record = figure_to_json(source.figure);
    if (!source.embedding.empty())
        record.insert(record.size() - 1,
                      fmt::format(",\"embedding\":[{}]", fmt::join(source.embedding, ",")));
    fmt::print("{}\n", record);
}

Status print_records() {
    if (!image_folder.empty()) std::filesystem::create_directories(image_folder);
    Refusals refusals;
    std::map<std::string, size_t> passed_over;
    read_figures(
        {inputs.begin(), inputs.end()},
        {.figure = [&](SourceFigure&& source) { print_record(source, refusals); },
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
                      {{"INPUT", &inputs, "Articles, PDFs, archives, manifests, images, or folders of them",
                        true},
                       {"--images", &image_folder,
                        "Write each figure's picture into this folder, and name that file in its record"}},
                      print_records);

}  // namespace
}  // namespace fovea::app
