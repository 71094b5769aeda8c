#pragma once

#include <filesystem>

namespace fovea::index_format {

/// Throws CorruptError if the folder's version file has changed since seal_version_file copied it.
/// Xapian takes the roots of its trees and the statistics behind every score from that file, unchecked.
void check_version_file(const std::filesystem::path& folder);

}  // namespace fovea::index_format
