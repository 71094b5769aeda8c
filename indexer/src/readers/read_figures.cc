#include "fovea/read_figures.h"

#include <fmt/core.h>

#include <optional>
#include <set>

#include "fovea/error.h"
#include "fovea/limits.h"
#include "readers/line_reader.h"
#include "readers/plain_text.h"

namespace fovea {
namespace fs = std::filesystem;
using namespace readers;

std::string read_image_file(const std::string& image) {
    try {
        return read_whole_file(image, limits::image_bytes, "an image");
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", image, error.what()));
    }
}

void read_figures(const std::vector<fs::path>& inputs, const FigureHandlers& handlers) {
    std::set<std::string> ids;
    for (const fs::path& input : inputs) {
        const fs::path folder = fs::weakly_canonical(fs::absolute(input).parent_path());
        const auto add = [&](Figure figure, const std::string& origin) {
            figure.id = as_id(figure.id);
            if (!ids.insert(figure.id).second)
                return handlers.refusal(origin, "the id " + figure.id + " is repeated");
            SourceFigure source{std::move(figure), origin};
            if (!source.figure.image.empty()) {
                const std::string image = source.figure.image =
                    (folder / source.figure.image).lexically_normal();
                std::error_code missing;
                source.image_stamp =
                    fmt::format("{} {}", fs::file_size(image, missing),
                                fs::last_write_time(image, missing).time_since_epoch().count());
                source.load_image = [image] { return read_image_file(image); };
            }
            handlers.figure(std::move(source));
        };
        if (!fs::is_regular_file(input)) {
            handlers.refusal(input, "no such file");
        } else if (content_extension(input) != ".jsonl") {
            add({.id = folder.filename() / input.filename(), .image = input.filename()}, input);
        } else {
            for (LineReader lines(open_file(input)); lines.next();) {
                if (trimmed(lines.line()).empty()) continue;
                const std::string origin = fmt::format("{}:{}", input.string(), lines.number());
                std::optional<Figure> figure;
                try {
                    figure = figure_from_json(lines.line());
                } catch (const Error& error) {
                    handlers.refusal(origin, error.what());
                }
                if (figure) add(std::move(*figure), origin);
            }
        }
    }
}

}  // namespace fovea
