#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "fovea/figure.h"

namespace fovea {

/// Which version of an article a figure comes from. The greater is the one to index.
struct Edition {
    bool is_published = true;  ///< False for an author manuscript or a preprint.
    unsigned version = 0;      ///< 0 if the source does not say.

    auto operator<=>(const Edition&) const = default;
};

struct SourceFigure {
    Figure figure;       ///< Its image path is absolute.
    std::string origin;  ///< "file:line", for messages.
    /// Set when the figure names an image. Callable later, from any thread. Throws Error.
    std::function<std::string()> load_image;
    /// Changes when the image does, and is cheap to get: its size and time, or a hash.
    std::string image_stamp;
    /// It comes from a source that lists all of its article's figures.
    bool from_whole_article = false;

    /// The file on disk that holds the record, by absolute path: its XML, manifest or archive, or the image.
    std::filesystem::path file;
    /// Set if the id was made from the image's path. Figures of different images may share it, so
    /// `figure.id` is this with "~2", "~3" ... where it is repeated in one reading.
    std::string made_up_id;
    bool is_loose_image = false;  ///< An image that no record or article describes.
    bool mesh_is_joined = false;  ///< Its headings come from PubMed XML, not from its own record.
    /// If not 0, it stands for the hash of the image, which is slow to load because it has to be drawn.
    std::uint64_t image_hash = 0;
    size_t bytes_held = 0;  ///< What `load_image` keeps in memory.
    bool text_is_from_pdf = false;
    std::vector<float> embedding;  ///< The record's own vector, if it has one.
};

/// An article that was read whole.
struct SourceArticle {
    std::string id, pmid, doi;
    /// The ids that it would have without its PMC id, then without its DOI too, and so on.
    std::vector<std::string> lesser_ids;
    Edition edition;
    /// Includes the ids of refused figures, and those that its missing pictures would have.
    std::vector<std::string> figure_ids;
    std::filesystem::path file;  ///< As in SourceFigure.
    bool text_is_from_pdf = false;
    /// The label and caption for each of `figure_ids`.
    std::vector<std::pair<std::string, std::string>> figure_texts;
};

/// What one source says about an article that another holds. Any of the three ids may be empty.
struct ArticleNotice {
    std::string pmc_id, pmid, doi;
    std::vector<std::string> mesh;
    bool retracted = false;
};

/// Input that exists but could not be read, so an index must keep what it has from there.
struct UnreadInput {
    std::filesystem::path path;  ///< Absolute: a folder, or a file as in SourceFigure::file.
    std::string id;              ///< Set if only this figure was refused.
};

/// What read_figures finds. Called on the reading thread, in an order that depends on the inputs alone.
/// What a handler throws ends the reading and reaches the caller unchanged. All but `figure` are optional.
struct FigureHandlers {
    std::function<void(SourceFigure&&)> figure;
    /// An item that was left out, and why. Reading goes on.
    std::function<void(const std::string& origin, const std::string& cause)> refusal;
    /// An item that was read, less a doubtful part.
    std::function<void(const std::string& origin, const std::string& cause)> warning;
    /// Accompanies each refusal that may hide figures.
    std::function<void(const UnreadInput&)> unread;
    /// Before the figures of an article, even if it has none. Other articles' figures may come between.
    std::function<void(const SourceArticle&)> article;
    /// After all figures: PubMed's records, and retractions from any source.
    std::function<void(const ArticleNotice&)> notice;
    /// A file that gave no figure and was not refused. `kind` is "xlsx", "docx", "older version" and so on.
    std::function<void(const std::string& kind)> passed_over;
};

/// An input as the paths of SourceFigure::file and UnreadInput start with it: absolute, and with the links
/// in its folders resolved.
std::filesystem::path resolved_input(const std::filesystem::path& input);

/// Reads files, folders and archives of any supported kind. A repeated id is refused.
void read_figures(const std::vector<std::filesystem::path>& inputs, const FigureHandlers& handlers);

/// The bytes of a Figure::image, be it a file or a member of an archive. A place in a PDF is drawn as a PNG.
/// Throws Error.
std::string read_image_file(const std::string& image);

}  // namespace fovea
