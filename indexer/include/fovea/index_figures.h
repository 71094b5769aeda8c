#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fovea/analyze.h"

namespace fovea {

/// Counts of figures, except where noted.
struct IndexReport {
    size_t indexed = 0;  ///< added + replaced
    size_t unchanged = 0, removed = 0;
    size_t refused = 0;  ///< Items: files, rows, and images whose figures were indexed by their text.
    size_t other_shards = 0;
    size_t refreshed = 0;       ///< Already there, and redone for other models, settings or vocabularies.
    size_t from_thumbnail = 0;  ///< Of those, the ones that were described from their thumbnails.
    size_t without_image = 0;   ///< Of those indexed.
    bool was_stopped = false;

    size_t added = 0, replaced = 0;
    size_t migrated = 0;  ///< From an older format.
    size_t outdated = 0;  ///< Of those refreshed, the ones that keep older parts for want of their images.
    size_t kept_pictures = 0;  ///< The inputs had no usable image for these, and the index's stays.
    size_t retracted = 0;      ///< Newly so.
    size_t warnings = 0;       ///< Items that were read, less a doubtful part.
    std::map<std::string, size_t> passed_over;  ///< Files and figures by kind: "pdf", "older version", ...
};

struct IndexOptions {
    /// Replace those kept with the index, unless there are none.
    std::vector<std::filesystem::path> vocabularies;
    /// These two replace the index's settings, if given.
    std::optional<std::vector<std::string>> extras;
    std::optional<RegionSelector> selector;
    /// Remove the figures that came from these inputs and are no longer there, except for those from anything
    /// that was refused. A large removal is itself refused: see prunes_up_to.
    bool prunes = false;

    unsigned jobs = 0;               ///< 0 for all cores. The index is the same whatever it is.
    unsigned shard = 0, shards = 1;  ///< Keep only the articles whose hash is `shard`, modulo `shards`.

    /// Each handler is optional, and is called on the calling thread.
    std::function<void(const std::string& origin, const std::string& cause)> on_refusal;
    std::function<void(const IndexReport&)> on_progress;
    /// Set it, from a signal handler if you like, to commit what is done and return.
    const std::atomic<bool>* stop = nullptr;

    /// Allows a removal of up to this many figures, even if it is large: over half of an input's figures, or
    /// over ten and over a fifth, or over ten from a folder that is now empty.
    size_t prunes_up_to = 0;
    bool is_dry_run = false;  ///< Count what would change, without analysing or changing anything.
    std::function<void(const std::string& origin, const std::string& cause)> on_warning;
    std::function<void(const std::string& id)> on_removal;

    /// A model as fetch_encoder() takes it, or "none". Empty keeps the index's, and downloads nothing.
    std::string encoder;
    std::function<void(const std::string& url)> on_download;
};

/// Creates or updates an index from files, folders and archives. Figures that have not changed are skipped,
/// and a refused one keeps what the index had for it.
///
/// An index of an older format is first migrated, in one commit. Then the figures that were made by other
/// models, settings or vocabularies are redone, stage by stage. Without inputs, that is all it does.
/// Throws Error for a fault in the index or a vocabulary.
IndexReport index_figures(const std::filesystem::path& index,
                          const std::vector<std::filesystem::path>& inputs, const IndexOptions& options = {});

}  // namespace fovea
