#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

namespace fovea {

/// Where an image is. Its text form is what Figure::image holds:
///
///     /data/a.jpg                               a file
///     /data/a.tar.gz/figures/a.jpg              a member of an archive
///     /data/a.pdf#page=3&box=72,90.5,300,412    a place in a PDF, which may itself be a member
struct ImageReference {
    struct PdfPlace {
        unsigned page = 1;            ///< From 1.
        std::array<double, 4> box{};  ///< x0, y0, x1, y1, in points.

        bool operator==(const PdfPlace&) const = default;
    };

    std::filesystem::path file;    ///< On disk: the image, or the archive or PDF that holds it.
    std::filesystem::path member;  ///< Within the archive, or empty.
    std::optional<PdfPlace> place;

    /// Asks the disk only about a part of the path that is named like an archive, since it may be a folder.
    static ImageReference parse(const std::string& image);
    std::string text() const;

    bool operator==(const ImageReference&) const = default;
};

/// The file of a Figure::image, or the archive or PDF that holds it. It need not exist.
std::filesystem::path file_on_disk(const std::string& image);

/// Whether that file is there. Opens nothing.
bool image_exists(const std::string& image);

}  // namespace fovea
