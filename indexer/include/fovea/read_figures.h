#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "fovea/figure.h"

namespace fovea {

struct SourceFigure {
    Figure figure;       ///< Its image path is absolute.
    std::string origin;  ///< "file:line", for messages.
    /// Set when the figure has an image. Callable later, from any thread. Throws Error.
    std::function<std::string()> load_image;
    /// Changes when the image does, and is cheap to get: its size and time, or a hash.
    std::string image_stamp;
    /// It comes from a source that lists all of its article's figures.
    bool from_whole_article = false;
};

/// What read_figures finds. Called on the reading thread, in an order that depends on the inputs alone.
/// What a handler throws ends the reading and reaches the caller unchanged.
struct FigureHandlers {
    std::function<void(SourceFigure&&)> figure;
    /// An item that was refused, and why. Reading goes on.
    std::function<void(const std::string& origin, const std::string& cause)> refusal;
    /// Optional. After the figures of an article that was read whole, even if it has none.
    std::function<void(const std::string& article, const std::vector<std::string>& figure_ids)> article;
};

/// Reads files, folders and archives of any supported kind. A repeated id is refused.
void read_figures(const std::vector<std::filesystem::path>& inputs, const FigureHandlers& handlers);

/// The bytes of a Figure::image, be it a file or a member of an archive. Throws Error.
std::string read_image_file(const std::string& image);

}  // namespace fovea
