#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "readers/byte_stream.h"

namespace fovea::readers {

namespace fs = std::filesystem;

constexpr std::string_view archive_extensions = ".tar .tgz .zip .meca";
/// Where publishers put an article's pictures, other than beside it.
inline constexpr std::array usual_image_folders{"images", "figures", "graphics", "media"};

// These go by the extension.
bool is_image(const fs::path& file);
bool is_archive(const fs::path& file);
/// Dot files, and the folder that macOS adds to a zip.
bool is_hidden(const fs::path& name);

struct StoredImage {
    std::function<std::string()> load;
    std::string stamp;
    size_t position = 0;  ///< Above 0 where images are cheap to load only in this order.
};

/// The files of the disk or of one archive, by absolute path.
class FileTree {
  public:
    virtual ~FileTree() = default;

    virtual ByteStream open(const fs::path& file) = 0;
    /// 0 if there is no such file.
    virtual std::uint64_t size(const fs::path& file) const = 0;
    /// Of a file that need not exist: loading then says so.
    virtual StoredImage image(const fs::path& file) const = 0;
    /// Leaves the stream that open() gave as it is. Throws Error past the limit.
    virtual HeldBytes whole_pdf(const fs::path& file) = 0;
    /// The file itself, or the archive that holds it.
    virtual fs::path on_disk(const fs::path& file) const = 0;
    /// Whether a file, which need not exist, is below the folder once links are followed.
    virtual bool is_within(const fs::path& file, const fs::path& folder) const = 0;

    /// The image that a document in `folder` calls `name`, which may be a URI or lack its extension.
    /// Empty if there is none. It never lies outside the folder. It may be a PDF.
    fs::path find_image(const fs::path& folder, std::string_view name);
    /// The image at a path that a record gives, which may lie anywhere and need not exist. Published sets
    /// often list bare names and keep the files in images/, so find_image() is asked about those.
    fs::path find_listed_image(const fs::path& folder, const std::string& path);

  protected:
    virtual std::vector<fs::path> files_in(const fs::path& folder) const = 0;

  private:
    using ImagesByStem = std::unordered_multimap<std::string, fs::path>;
    const ImagesByStem& images_in(const fs::path& folder);

    fs::path listed_for_;
    std::map<fs::path, ImagesByStem> listed_;
};

class Disk final : public FileTree {
  public:
    ByteStream open(const fs::path& file) override { return open_file(file); }
    std::uint64_t size(const fs::path& file) const override;
    StoredImage image(const fs::path& file) const override;
    HeldBytes whole_pdf(const fs::path& file) override { return hold_pdf(file); }
    fs::path on_disk(const fs::path& file) const override { return file; }
    bool is_within(const fs::path& file, const fs::path& folder) const override;

    struct Listing {
        std::vector<fs::path> files, folders;
        std::map<fs::path, std::string> broken_links;  ///< With the cause.
    };
    /// In order of name, without what is hidden. Throws Error.
    static Listing list(const fs::path& folder);

  protected:
    std::vector<fs::path> files_in(const fs::path& folder) const override;
};

/// Whether the path, taken as written, is `folder` or lies below it.
bool is_below(const fs::path& path, const fs::path& folder);

/// Its name in lower case, less an image's extension: other dots belong to the name.
std::string image_stem(const fs::path& file);

}  // namespace fovea::readers
