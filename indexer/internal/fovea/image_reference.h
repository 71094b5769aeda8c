#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "fovea/drawn_picture.h"

namespace fovea {

/// Where an image is. Its text form is what Figure::image holds:
///
///     /data/a.jpg                               a file
///     /data/a.tar.gz/figures/a.jpg              a member of an archive
///     /data/a.pdf#page=3&box=72,90.5,300,412    a place in a PDF, which may itself be a member
///     /data/a.pdf#page=3&box=72,90,300,412&turns=3    one that is printed sideways
struct ImageReference {
    std::filesystem::path file;    ///< On disk: the image, or the archive or PDF that holds it.
    std::filesystem::path member;  ///< Within the archive, or empty.
    std::optional<PdfPlace> place;

    /// Asks the disk which part of the path is a file, since an archive may have any name.
    static ImageReference parse(const std::string& image);
    std::string text() const;

    bool operator==(const ImageReference&) const = default;
};

/// The file of a Figure::image, or the archive or PDF that holds it. It need not exist.
std::filesystem::path file_on_disk(const std::string& image);

/// Bytes, and what keeps them in memory.
struct HeldBytes {
    std::string_view view;
    std::shared_ptr<const void> owner;
};

/// The PDF that a place is in. Throws Error.
HeldBytes pdf_of(const ImageReference& reference);

/// Stands for the hash of the picture at a place, which would change with Poppler and the machine's fonts.
std::uint64_t hash_of_place(std::uint64_t pdf_hash, const PdfPlace& place);

/// Whether that file is there. Opens nothing.
bool image_exists(const std::string& image);

}  // namespace fovea
