#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace fovea {

/// What upkeep an index needs.
struct IndexCondition {
    unsigned format = 0, shards = 0, figures = 0;
    std::uintmax_t bytes = 0;  ///< Of the local shards.
    bool needs_refresh = false;
    /// The rest is known only for an index of the present format.
    std::map<std::string, std::string> recipe;
    unsigned awaiting_refresh = 0;  ///< Figures that an interrupted refresh has not reached.
    unsigned outdated = 0;  ///< Figures that keep parts of an older analysis, for want of their images.
    unsigned retracted = 0, removals = 0;
    /// These two count local shards alone.
    unsigned missing_images = 0, without_source = 0;
    std::filesystem::path missing_from;  ///< The deepest folder that held all the missing images.
};

/// Looks for every image on disk. Throws Error if the index does not open.
IndexCondition condition_of(const std::filesystem::path& index);

}  // namespace fovea
