#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace fovea {

/// What an index remembers of where a figure came from. Paths are absolute.
struct Provenance {
    std::string file;         ///< The XML, manifest, archive or image that held its record. Empty if unknown.
    std::string image;        ///< As Figure::image, but in its exact bytes.
    std::string home;         ///< The index's own folder when these paths were written.
    std::string image_stamp;  ///< As in SourceFigure. While it holds, the image is not read.
    std::uint64_t image_hash = 0;  ///< Of the bytes that were analysed, or 0 if unknown.
    /// These are as in SourceFigure and Edition.
    std::string made_up_id;
    bool from_whole_article = false, is_loose_image = false;
    bool was_named = false;  ///< A loose image that was itself an input, not found in a folder.
    bool mesh_is_joined = false, is_published = true;
    unsigned version = 0;
    bool text_is_from_pdf = false;

    /// Where `path` would be if it had moved with the index, which is now in `folder`.
    std::string moved_with(const std::filesystem::path& folder, const std::string& path) const;
    /// That place if the file is there, or if it is not at `path` either and its folder has moved. Else
    /// `path`.
    std::string locate(const std::filesystem::path& folder, const std::string& path) const;

    bool operator==(const Provenance&) const = default;
};

std::string serialise_provenance(const Provenance& provenance);
/// Throws CorruptError.
Provenance unserialise_provenance(std::string_view bytes);

/// Whether the outermost folder that would have moved with the index, on the way to `path`, is there now.
bool has_moved_with(const Provenance& provenance, const std::filesystem::path& folder,
                    const std::string& path);

}  // namespace fovea
