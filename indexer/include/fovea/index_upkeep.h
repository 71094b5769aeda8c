#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fovea {

/// Reads all of an index, or of each shard in a stub file, and returns its faults: those of Xapian's tables,
/// failed checksums, figures whose parts are missing or left over, and ids that shards repeat. Throws Error
/// if it does not open.
std::vector<std::string> check_index(const std::filesystem::path& index);

/// Compacts local indexes into a new one. Throws Error if `target` is taken, if they were built with
/// different models, settings or vocabularies, or if two share an id.
void merge_indexes(const std::filesystem::path& target, const std::vector<std::filesystem::path>& sources);

struct NamesReport {
    size_t done = 0;                   ///< Figures removed, or names restored.
    std::vector<std::string> unknown;  ///< The names that matched nothing.
};

/// Removes figures by id, and articles by id, PMID or DOI. index_figures leaves them out from then on.
NamesReport remove_figures(const std::filesystem::path& index, const std::vector<std::string>& names);

/// Lets index_figures bring back what was removed under these names. For a name that was not removed, it
/// undoes a retraction, until the notice is read again.
NamesReport restore_figures(const std::filesystem::path& index, const std::vector<std::string>& names);

/// The names that were given to remove_figures and not restored.
std::vector<std::string> removed_names(const std::filesystem::path& index);

/// Tells an index that the sources and images under `from` are now under `to`. Returns the number of figures.
/// Throws RequestError if there are none, or if `to` does not exist.
size_t relocate_sources(const std::filesystem::path& index, const std::filesystem::path& from,
                        const std::filesystem::path& to);

}  // namespace fovea
