#pragma once

#include <array>
#include <filesystem>
#include <functional>

#include "fovea/search_request.h"

namespace fovea {

/// A panel, or a whole figure, that two articles both show.
struct Duplicate {
    struct Place {
        std::string id, article;
        Box box;
    };
    std::array<Place, 2> places;
    bool is_mirrored = false;
    std::string drawing;  ///< A PNG of the two side by side, if asked for.
};

struct DuplicateOptions {
    Filters filters;  ///< At least one figure of a pair passes them.
    bool draws = false;
    unsigned jobs = 0;  ///< 0 for all cores.
};

/// Searches an index for the source of each of its panels, retracted ones too, and calls `on_duplicate` on
/// the calling thread, once for each pair of places. It reads a figure's image, or its thumbnail if the image
/// is gone. Throws as Searcher does.
void find_duplicates(const std::filesystem::path& index, const DuplicateOptions& options,
                     const std::function<void(const Duplicate&)>& on_duplicate);

}  // namespace fovea
