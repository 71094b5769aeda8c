#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "command.h"
#include "fovea/analyze.h"
#include "fovea/index_upkeep.h"
#include "fovea/index_writer.h"
#include "fovea/shards.h"
#include "fovea/tokens.h"
#include "hit_json.h"
#include "terminal.h"

namespace fs = std::filesystem;

namespace fovea::app {
namespace {

std::string index_path;
std::vector<std::string> names;
bool as_json = false;

std::uintmax_t local_bytes() {
    std::uintmax_t bytes = 0;
    for (const std::string& shard : Shards(index_path).names) {
        std::error_code is_remote;
        for (const fs::directory_entry& file : fs::directory_iterator(shard, is_remote)) {
            if (file.is_regular_file()) bytes += file.file_size();
        }
    }
    return bytes;
}

Status info() {
    const IndexSummary summary = Searcher(index_path).summary();
    const std::uintmax_t bytes = local_bytes();
    const nlohmann::ordered_json json{{"figures", summary.figures},
                                      {"with_image", summary.with_image},
                                      {"with_pointer", summary.with_pointer},
                                      {"shards", summary.shards},
                                      {"bytes", bytes},
                                      {"bytes_per_figure", bytes / std::max(1U, summary.figures)},
                                      {"format", summary.format},
                                      {"descriptor_model", summary.descriptor_model},
                                      {"needs_refresh", summary.descriptor_model != descriptor_model_id() ||
                                                            !summary.lexicon.ends_with(token_model_id())},
                                      {"lexicon", summary.lexicon},
                                      {"lexicon_concepts", summary.lexicon_concepts},
                                      {"vocabulary", summary.vocabulary},
                                      {"vocabulary_concepts", summary.vocabulary_concepts}};
    if (as_json) {
        fmt::print("{}\n", dump_json(json));
        return succeeded;
    }
    for (const auto& item : json.items()) {
        fmt::print("{:20} {}\n", item.key(),
                   item.value().is_string() ? item.value().get<std::string>() : item.value().dump());
    }
    return succeeded;
}

Status remove() {
    IndexWriter writer(index_path, IndexWriter::IfMissing::refuse);
    size_t removed = 0;
    Refusals refusals;
    for (const std::string& name : names) {
        const size_t before = removed;
        if (writer.remove(name)) {
            ++removed;
        } else {
            for (const std::string& id : writer.figures_of(name)) removed += writer.remove(id) ? 1 : 0;
        }
        if (removed == before) refusals.add(name, "no figure or article has this id");
    }
    writer.commit();
    fmt::print(stderr, "{} removed\n", removed);
    return refusals.sum_up();
}

Status check() {
    const std::vector<std::string> faults = check_index(index_path);
    for (const std::string& fault : faults) fmt::print("{}\n", printable(fault));
    if (faults.empty()) fmt::print("{} is sound\n", index_path);
    return faults.empty() ? succeeded : failed;
}

Status merge() {
    merge_indexes(index_path, {names.begin(), names.end()});
    return succeeded;
}

const Option index_option{"INDEX", &index_path, "The index folder", true};

const Command info_command("info", "Show an index's size, models and vocabularies", "fovea info idx",
                           {index_option, {"--json", &as_json, "Print one JSON object"}}, info);
const Command remove_command("remove", "Remove figures, or whole articles", "fovea remove idx PMC1234567",
                             {index_option, {"ID", &names, "The id of a figure or of an article", true}},
                             remove);
const Command check_command("check", "Read a whole index, and list any damage", "fovea check idx",
                            {index_option}, check);
const Command merge_command(
    "merge", "Compact one or more indexes into a new one", "fovea merge idx shard-1 shard-2",
    {{"INDEX", &index_path, "The new folder", true}, {"SHARD", &names, "The indexes to merge", true}}, merge);

}  // namespace
}  // namespace fovea::app
