#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fovea {

/// Reads all of an index, or of each shard in a stub file, and returns its faults: those of Xapian's tables,
/// failed checksums, and figures whose parts are missing or left over. Throws Error if it does not open.
std::vector<std::string> check_index(const std::filesystem::path& index);

/// Compacts local indexes into a new one. Throws Error if `target` is taken, if they were built with
/// different models or vocabularies, or if two share an id.
void merge_indexes(const std::filesystem::path& target, const std::vector<std::filesystem::path>& sources);

}  // namespace fovea
