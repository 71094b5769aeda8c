#include "fovea/index_figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "fovea/shards.h"
#include "index_folder.h"
#include "update/build_recipe.h"
#include "update/update_run.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

void check_request(const fs::path& index, const std::vector<fs::path>& inputs, const IndexOptions& options) {
    if (options.shards == 0 || options.shard > options.shards) {
        throw RequestError(fmt::format("there is no shard {} of {}", options.shard, options.shards));
    }
    if (options.prunes && inputs.empty()) throw RequestError("pruning needs inputs");
    const auto is_there = [](const fs::path& input) { return fs::exists(input); };
    if (!inputs.empty() && std::ranges::none_of(inputs, is_there) && is_vacant(index))
        throw Error(fmt::format("cannot read {}: there is no such file or folder", inputs[0].string()));
}

struct TemporaryFolder {
    TemporaryFolder() {
        if (mkdtemp(path.data()) == nullptr)
            throw Error(fmt::format("cannot make {}: {}", path, std::strerror(errno)));
    }
    ~TemporaryFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    std::string path = fs::temp_directory_path() / "fovea-XXXXXX";
};

void dry_run(const fs::path& index, const std::vector<fs::path>& inputs, const IndexOptions& options,
             IndexReport& report) {
    std::optional<TemporaryFolder> stand_in;
    if (is_vacant(index))
        stand_in.emplace();
    else
        const Shards of_the_present_format(index);
    IndexWriter writer(stand_in ? fs::path(stand_in->path) : index);
    update_from(writer, inputs, options, report);
}

}  // namespace

IndexReport index_figures(const fs::path& index, const std::vector<fs::path>& inputs,
                          const IndexOptions& options) try {
    check_request(index, inputs, options);
    IndexReport report;
    std::optional<IndexWriter> writer;
    bool is_migrated = false;
    try {
        if (options.is_dry_run) {
            dry_run(index, inputs, options, report);
            return report;
        }
        writer.emplace(index,
                       inputs.empty() ? IndexWriter::IfMissing::refuse : IndexWriter::IfMissing::create);
        migrate(*writer, options, report);
        is_migrated = true;
        refresh(*writer, options, report);
        if (!inputs.empty()) update_from(*writer, inputs, options, report);
        if (settings_of(writer->recipe()).selector == RegionSelector::kim)
            reselect_regions(*writer, options, report);
    } catch (const Stopped&) {
        // Half a migration is dropped, not committed.
        if (!is_migrated) return {.was_stopped = true};
        report.was_stopped = true;
    }
    if (writer) writer->commit();
    return report;
} catch (const CorruptError& error) {
    throw CorruptError(index.string() + " is damaged: " + error.what());
}

}  // namespace fovea
