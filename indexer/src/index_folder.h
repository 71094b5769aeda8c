#pragma once

#include <xapian.h>

#include <filesystem>
#include <functional>

namespace fovea {

/// Whether there is nothing at the path that a new index would overwrite.
bool is_vacant(const std::filesystem::path& folder);

/// Such as "Read-only file system". Empty if this process may write to the index.
std::string why_unwritable(const std::filesystem::path& folder);

/// Has `fill` write a database in a side folder, then moves it to the vacant `folder`, so that no crash
/// leaves half of one there.
void create_database(const std::filesystem::path& folder,
                     const std::function<void(const std::string& side)>& fill);

/// Takes the write lock. Throws Error if it is taken, or if the folder is not one index.
Xapian::WritableDatabase open_for_writing(const std::filesystem::path& folder);

}  // namespace fovea
