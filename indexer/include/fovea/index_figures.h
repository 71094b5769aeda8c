#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fovea/analyze.h"

namespace fovea {

struct IndexReport {
    size_t indexed = 0, unchanged = 0, removed = 0, refused = 0;
    size_t other_shards = 0;
    size_t refreshed = 0;       ///< Already there, and redone for other models, settings or vocabularies.
    size_t from_thumbnail = 0;  ///< Of those, the ones whose image could no longer be read.
    size_t without_image = 0;   ///< Of those indexed.
    bool was_stopped = false;
};

struct IndexOptions {
    /// Replace those kept with the index, unless there are none.
    std::vector<std::filesystem::path> vocabularies;
    /// These two replace the index's settings, if given.
    std::optional<std::vector<std::string>> extras;
    std::optional<RegionSelector> selector;
    /// Remove the figures that the inputs do not hold. None is removed if anything was refused, since it may
    /// have held them.
    bool prunes = false;

    unsigned jobs = 0;               ///< 0 for all cores. The index is the same whatever it is.
    unsigned shard = 0, shards = 1;  ///< Keep only the articles whose hash is `shard`, modulo `shards`.

    /// Both are called on the calling thread.
    std::function<void(const std::string& origin, const std::string& cause)> on_refusal;
    std::function<void(const IndexReport&)> on_progress;
    /// Set it, from a signal handler if you like, to commit what is done and return.
    const std::atomic<bool>* stop = nullptr;
};

/// Creates or updates an index from files, folders and archives. Figures that have not changed are skipped,
/// and a refused one keeps what the index had for it.
///
/// If this release's models or lexicon, or the options, differ from those that built the index, every figure
/// in it is first redone, in one commit. Throws Error for a fault in the index or a vocabulary.
IndexReport index_figures(const std::filesystem::path& index,
                          const std::vector<std::filesystem::path>& inputs, const IndexOptions& options = {});

}  // namespace fovea
