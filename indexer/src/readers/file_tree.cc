#include "readers/file_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "fovea/error.h"
#include "fovea/image_reference.h"
#include "fovea/plain_text.h"
#include "fovea/read_figures.h"

namespace fovea::readers {
namespace {

/// The best first. Publishers put a GIF beside a figure as its thumbnail.
constexpr auto image_extensions =
    std::to_array<std::string_view>({".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp", ".jp2", ".j2k",
                                     ".jpx", ".jpf", ".bmp", ".svg", ".pdf", ".gif"});

size_t extension_rank(const fs::path& file) {
    return std::ranges::find(image_extensions, lower_case(file.extension().native())) -
           image_extensions.begin();
}

}  // namespace

bool is_image(const fs::path& file) {
    // A PDF is an image only where a document names it as one.
    const size_t rank = extension_rank(file);
    return rank < image_extensions.size() && image_extensions[rank] != ".pdf";
}

bool is_archive(const fs::path& file) {
    return std::ranges::count(split_list(archive_extensions, " "), content_extension(file)) > 0;
}

bool is_hidden(const fs::path& name) {
    return name.native().starts_with('.') || name == "__MACOSX";
}

bool is_below(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::string image_stem(const fs::path& file) {
    // An article may name a drawing or a print format of which its package has a bitmap.
    constexpr auto other_formats =
        std::to_array<std::string_view>({".eps", ".pdf", ".ps", ".ai", ".emf", ".wmf", ".psd"});
    const bool has_extension =
        is_image(file) || std::ranges::count(other_formats, lower_case(file.extension().native())) > 0;
    return lower_case((has_extension ? file.stem() : file.filename()).native());
}

const FileTree::ImagesByStem& FileTree::images_in(const fs::path& folder) {
    const auto [entry, is_new] = listed_.try_emplace(folder);
    if (is_new) {
        for (const fs::path& file : files_in(folder)) {
            if (extension_rank(file) < image_extensions.size()) entry->second.emplace(image_stem(file), file);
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
    for (const char* usual : usual_image_folders) places.push_back(folder / usual);
    // PLOS cites "info:doi/10.1371/journal.pone.1.g001" and may ship "pone.1.g001.tif".
    std::vector<std::string> stems{image_stem(given)};
    if (stems[0].starts_with("journal.")) stems.push_back(stems[0].substr(8));
    const auto rank = [&](const fs::path& file) {
        const size_t format = extension_rank(file);
        // A bitmap that lies beside a drawing is the publisher's own rendering of it.
        const bool is_named = file.filename() == given.filename() && format <= extension_rank("a.webp");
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

fs::path FileTree::find_listed_image(const fs::path& folder, const std::string& path) {
    const fs::path given = (folder / path).lexically_normal();
    const bool is_bare = path.find('/') == std::string::npos && size(given) == 0;
    const fs::path found = is_bare ? find_image(folder, path) : fs::path();
    return found.empty() ? given : found;
}

std::uint64_t Disk::size(const fs::path& file) const {
    std::error_code missing;
    const std::uintmax_t bytes = fs::file_size(file, missing);
    return missing ? 0 : bytes;
}

StoredImage Disk::image(const fs::path& file) const {
    std::error_code missing;
    const fs::path holder = file_on_disk(file);
    return {
        [name = file.string()] { return read_image_file(name); },
        fmt::format("{} {}", size(holder), fs::last_write_time(holder, missing).time_since_epoch().count())};
}

Disk::Listing Disk::list(const fs::path& folder) {
    Listing listing;
    std::error_code failure, dangling;
    for (fs::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
        if (is_hidden(entry->path().filename())) continue;
        if (entry->is_directory(dangling))
            listing.folders.push_back(entry->path());
        else if (dangling)
            listing.broken_links.emplace(entry->path(), dangling.message());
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
    std::error_code failure;
    const fs::path target = fs::weakly_canonical(file, failure);
    // A dangling link may lead anywhere once its target appears.
    if (failure || fs::is_symlink(target, failure)) return false;
    const fs::path top = fs::canonical(folder, failure);
    return !failure && is_below(target, top);
}

}  // namespace fovea::readers
