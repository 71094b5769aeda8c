#include "update/pruning.h"

#include <fmt/format.h>

#include <set>

#include "fovea/image_reference.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

constexpr size_t few = 10;

struct Share {
    size_t figures = 0, gone = 0;

    // More than half, or more than a fifth and more than a few.
    bool is_large() const { return 2 * gone > figures || (5 * gone > figures && gone > few); }
};

// The innermost of `places` that is `path` or holds it, or else nothing.
std::optional<fs::path> enclosing(const std::set<fs::path>& places, fs::path path) {
    for (; !places.contains(path); path = path.parent_path()) {
        if (!path.has_relative_path()) return {};
    }
    return path;
}

// A folder that still exists above a vanished file but holds nothing may be a mount point.
std::optional<fs::path> empty_folder_above(fs::path path) {
    std::error_code failure;
    while (path.has_relative_path() && !fs::exists(path, failure)) path = path.parent_path();
    return fs::is_directory(path, failure) && fs::is_empty(path, failure) ? std::optional(path)
                                                                          : std::nullopt;
}

class Pruning {
  public:
    Pruning(Ledger& ledger, const std::vector<fs::path>& inputs, const std::vector<UnreadInput>& unread)
        : ledger_(ledger) {
        for (const fs::path& input : inputs) inputs_.insert(resolved_input(input));
        for (const auto& [path, id] : unread) {
            if (id.empty())
                unread_.insert(path);
            else
                ledger.see(id);
        }
    }

    void run() {
        ledger_.writer.for_each_provenance(
            [&](const std::string& id, const Provenance& stored) { consider(id, stored); });
        std::erase_if(gone_, [&](const Gone& gone) {
            // After a change of `--shard`, the figures that now belong elsewhere are not ours to judge.
            if (ledger_.options.shards == 1) return false;
            const IndexedFigure indexed = ledger_.writer.find(gone.id).value_or(IndexedFigure());
            const std::string& name =
                indexed.figure.article.empty() ? indexed.provenance.made_up_id : indexed.figure.article;
            return !ledger_.is_ours(name.empty() ? gone.id : name);
        });
        for (const Gone& gone : gone_) {
            ++shares_[gone.input].gone;
            if (gone.empty_folder) ++in_empty_folders_[*gone.empty_folder];
        }
        if (gone_.size() > ledger_.options.prunes_up_to && refuse_large_removal()) return;
        for (const Gone& gone : gone_) ledger_.remove(gone.id);
    }

  private:
    struct Gone {
        std::string id;
        fs::path input;
        std::optional<fs::path> empty_folder;
    };

    // A migrated figure that has not been read since is placed by its image.
    fs::path source_of(const Provenance& stored) const {
        const std::string file =
            stored.file.empty() && !stored.image.empty() ? file_on_disk(stored.image).native() : stored.file;
        const fs::path& folder = ledger_.writer.folder();
        std::string moved = stored.moved_with(folder, file);
        // In a copy of the index and its sources, a deleted file still exists in the original.
        const bool has_moved =
            moved != file && enclosing(inputs_, moved) && has_moved_with(stored, folder, file);
        return has_moved ? moved : file;
    }

    void consider(const std::string& id, const Provenance& stored) {
        if (ledger_.has_removed(id)) return;
        const fs::path source = source_of(stored);
        const std::optional<fs::path> input = enclosing(inputs_, source);
        if (!input) return;
        ++shares_[*input].figures;
        if (ledger_.has_seen(id) || enclosing(unread_, source) || (stored.file.empty() && !unread_.empty()))
            return;
        gone_.push_back({id, *input, empty_folder_above(source)});
    }

    bool refuse_large_removal() {
        const auto refuse = [&](const fs::path& place, const std::string& cause) {
            ledger_.refuse(
                place, fmt::format("{}, so nothing was pruned. If that is right, add --prune-up-to {}", cause,
                                   gone_.size()));
            return true;
        };
        for (const auto& [input, share] : shares_) {
            if (share.is_large())
                return refuse(input, fmt::format("{} of its {} figures are gone", share.gone, share.figures));
        }
        for (const auto& [folder, count] : in_empty_folders_) {
            if (count > few)
                return refuse(folder, fmt::format("it is empty, and {} figures came from it", count));
        }
        return false;
    }

    Ledger& ledger_;
    std::set<fs::path> inputs_, unread_;
    std::map<fs::path, Share> shares_;
    std::map<fs::path, size_t> in_empty_folders_;
    std::vector<Gone> gone_;
};

}  // namespace

void prune(Ledger& ledger, const std::vector<fs::path>& inputs, const std::vector<UnreadInput>& unread) {
    Pruning(ledger, inputs, unread).run();
}

}  // namespace fovea
