#include "readers/file_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "fovea/read_figures.h"

namespace fovea::readers {
namespace {

/// The best first. Publishers put a GIF beside a figure as its thumbnail.
constexpr std::array<std::string_view, 7> image_extensions{".jpg",  ".jpeg", ".png", ".tif",
                                                           ".tiff", ".webp", ".gif"};

size_t extension_rank(const fs::path& file) {
    return std::ranges::find(image_extensions, lower_case(file.extension().native())) -
           image_extensions.begin();
}

}  // namespace

FileKind kind_of(const fs::path& file) {
    if (extension_rank(file) < image_extensions.size()) return FileKind::image;
    const std::string extension = content_extension(file);
    if (extension == ".xml" || extension == ".nxml") return FileKind::xml;
    if (extension == ".json") return FileKind::json;
    if (extension == ".jsonl" || extension == ".ndjson") return FileKind::json_lines;
    if (extension == ".csv" || extension == ".tsv") return FileKind::table;
    if (extension == ".tar" || extension == ".tgz" || extension == ".zip") return FileKind::archive;
    return FileKind::other;
}

bool is_archive(const fs::path& file) {
    const std::string extension = content_extension(file);
    return extension == ".tar" || extension == ".tgz" || extension == ".zip";
}

bool is_hidden(const fs::path& name) {
    return name.native().starts_with('.') || name == "__MACOSX";
}

bool is_below(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::string image_stem(const fs::path& file) {
    const bool has_extension = extension_rank(file) < image_extensions.size() || file.extension() == ".eps";
    return lower_case((has_extension ? file.stem() : file.filename()).native());
}

const FileTree::ImagesByStem& FileTree::images_in(const fs::path& folder) {
    const auto [entry, is_new] = listed_.try_emplace(folder);
    if (is_new) {
        for (const fs::path& file : files_in(folder)) {
            if (kind_of(file) == FileKind::image) entry->second.emplace(image_stem(file), file);
        }
    }
    return entry->second;
}

fs::path FileTree::find_image(const fs::path& folder, std::string_view name) {
    if (listed_for_ != folder) listed_.clear();
    listed_for_ = folder;
    const fs::path given = fs::path(name).lexically_normal();
    std::vector<fs::path> places{folder};
    if (const fs::path named = (folder / given).lexically_normal().parent_path(); is_below(named, folder))
        places.insert(places.begin(), named);
    for (const char* usual : {"images", "figures", "graphics", "media"}) places.push_back(folder / usual);
    // PLOS cites "info:doi/10.1371/journal.pone.1.g001" and may ship "pone.1.g001.tif".
    std::vector<std::string> stems{image_stem(given)};
    if (stems[0].starts_with("journal.")) stems.push_back(stems[0].substr(8));
    const auto rank = [&](const fs::path& file) {
        const size_t format = extension_rank(file);
        const bool is_named = file.filename() == given.filename() && image_extensions.at(format) != ".gif";
        return std::pair(is_named ? 0 : format + 1, file);
    };
    for (const fs::path& place : places) {
        for (const std::string& stem : stems) {
            fs::path best;
            for (auto [found, end] = images_in(place).equal_range(stem); found != end; ++found) {
                if ((best.empty() || rank(found->second) < rank(best)) && is_within(found->second, folder))
                    best = found->second;
            }
            if (!best.empty()) return best;
        }
    }
    return {};
}

std::uint64_t Disk::size(const fs::path& file) const {
    std::error_code missing;
    const std::uintmax_t bytes = fs::file_size(file, missing);
    return missing ? 0 : bytes;
}

StoredImage Disk::image(const fs::path& file) const {
    std::error_code missing;
    return {[name = file.string()] { return read_image_file(name); },
            fmt::format("{} {}", size(file), fs::last_write_time(file, missing).time_since_epoch().count())};
}

Disk::Listing Disk::list(const fs::path& folder) {
    Listing listing;
    std::error_code failure, dangling;
    for (fs::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
        if (is_hidden(entry->path().filename())) continue;
        if (entry->is_directory(dangling))
            listing.folders.push_back(entry->path());
        else if (!entry->is_other(dangling))
            listing.files.push_back(entry->path());
    }
    if (failure) throw Error("cannot list it: " + failure.message());
    std::ranges::sort(listing.files, {}, &fs::path::native);
    std::ranges::sort(listing.folders, {}, &fs::path::native);
    return listing;
}

std::vector<fs::path> Disk::files_in(const fs::path& folder) const {
    std::error_code missing;
    return fs::is_directory(folder, missing) ? list(folder).files : std::vector<fs::path>();
}

bool Disk::is_within(const fs::path& file, const fs::path& folder) const {
    std::error_code dangling;
    const fs::path target = fs::canonical(file, dangling);
    return !dangling && is_below(target, fs::canonical(folder, dangling));
}

}  // namespace fovea::readers
