#include "index_folder.h"

#include <unistd.h>

#include <algorithm>

#include "fovea/error.h"
#include "fovea/index_layout.h"
#include "fovea/shards.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

using index_format::version_file_name;

constexpr std::string_view side_name = ".fovea-new";

Error locked(const fs::path& folder) {
    return Error(folder.string() + " is being written by another process; try again when that has finished");
}

}  // namespace

bool is_vacant(const fs::path& folder) {
    if (!fs::exists(folder)) return true;
    if (!fs::is_directory(folder)) return false;
    const bool was_cut_short = fs::exists(folder / side_name) && !fs::exists(folder / version_file_name);
    return std::ranges::all_of(fs::directory_iterator(folder), [&](const fs::directory_entry& entry) {
        const fs::path name = entry.path().filename();
        return name == "lost+found" ||
               (was_cut_short && (name == side_name || name == "flintlock" || name.extension() == ".glass" ||
                                  name.stem() == version_file_name));
    });
}

std::string why_unwritable(const fs::path& folder) {
    if (access(folder.c_str(), W_OK) != 0) return std::strerror(errno);
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
        const bool is_ours = file.path().extension() == ".glass" || file.path().filename() == "flintlock";
        if (is_ours && access(file.path().c_str(), W_OK) != 0) return std::strerror(errno);
    }
    return {};
}

void create_database(const fs::path& folder, const std::function<void(const std::string& side)>& fill) {
    // A folder that exists may be a mount point or somebody's working folder, so it is filled, not replaced.
    const bool exists = fs::exists(folder);
    const fs::path target = (fs::absolute(folder) / "").lexically_normal().parent_path();
    const fs::path side =
        exists ? target / side_name
               : target.parent_path() / ('.' + target.filename().string() + std::string(side_name));
    fs::create_directories(side);
    try {
        fill(side.string());
        index_format::seal_version_file(side);
    } catch (const Xapian::DatabaseLockError&) {
        throw locked(folder);
    } catch (...) {
        // On a full disk, it holds the very space that is needed.
        std::error_code ignored;
        fs::remove_all(side, ignored);
        throw;
    }
    if (!exists) return fs::rename(side, target);
    for (const fs::directory_entry& entry : fs::directory_iterator(side)) {
        if (entry.path().filename() != version_file_name) fs::rename(entry, target / entry.path().filename());
    }
    fs::rename(side / version_file_name, target / version_file_name);
    fs::remove(side);
}

Xapian::WritableDatabase open_for_writing(const fs::path& folder) {
    // Reading first leaves no lock file in a stranger's database.
    if (Shards(folder, Shards::Formats::released).names != std::vector{folder.string()}) {
        throw Error(folder.string() +
                    " only lists shards or is a replica; write to the index that holds the figures");
    }
    // Xapian reports a lock file that it may not open as one that is held.
    if (const std::string cause = why_unwritable(folder); !cause.empty())
        throw Error("cannot write to " + folder.string() + ": " + cause);
    try {
        return Xapian::WritableDatabase(folder.string(), Xapian::DB_OPEN);
    } catch (const Xapian::DatabaseLockError& error) {
        if (error.get_error_string() != nullptr)
            throw Error("cannot write to " + folder.string() + ": " + error.get_error_string());
        throw locked(folder);
    }
}

}  // namespace fovea
