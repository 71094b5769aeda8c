#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "command.h"
#include "fovea/index_condition.h"
#include "fovea/index_format.h"
#include "fovea/index_upkeep.h"
#include "fovea/searcher.h"
#include "hit_json.h"
#include "terminal.h"

namespace fovea::app {
namespace {

using Json = nlohmann::ordered_json;

std::string index_path;
bool as_json = false;

Json describe(const IndexCondition& condition) {
    Json json{{"figures", condition.figures},
              {"shards", condition.shards},
              {"bytes", condition.bytes},
              {"bytes_per_figure", condition.bytes / std::max(1U, condition.figures)},
              {"format", condition.format},
              {"needs_refresh", condition.needs_refresh}};
    if (condition.format != index_format::version) return json;
    const IndexSummary summary = Searcher(index_path).summary();
    json.update(Json{{"with_image", summary.with_image},
                     {"with_pointer", summary.with_pointer},
                     {"missing_images", condition.missing_images},
                     {"retracted", condition.retracted},
                     {"removals", condition.removals},
                     {"awaiting_refresh", condition.awaiting_refresh},
                     {"outdated", condition.outdated},
                     {"without_source", condition.without_source},
                     {"descriptor_model", summary.descriptor_model},
                     {"lexicon", summary.lexicon},
                     {"lexicon_concepts", summary.lexicon_concepts},
                     {"vocabulary", summary.vocabulary},
                     {"vocabulary_concepts", summary.vocabulary_concepts}});
    if (condition.recipe.contains("encoder")) json["encoder"] = condition.recipe.at("encoder");
    if (condition.missing_images > 0) json["missing_from"] = condition.missing_from.string();
    if (as_json) json["recipe"] = condition.recipe;
    return json;
}

std::string missing_images_note(const IndexCondition& condition) {
    return printable(
        fmt::format("{} images are missing from {}, and their thumbnails stand in for them. If they have "
                    "moved, run 'fovea relocate'",
                    condition.missing_images, condition.missing_from.string()));
}

Status info() {
    const IndexCondition condition = condition_of(index_path);
    const Json json = describe(condition);
    if (as_json) {
        fmt::print("{}\n", dump_json(json));
        return succeeded;
    }
    for (const auto& item : json.items())
        fmt::print(
            "{:20} {}\n", item.key(),
            printable(item.value().is_string() ? item.value().get<std::string>() : item.value().dump()));
    if (condition.missing_images > 0) fmt::print("\n{}.\n", missing_images_note(condition));
    if (condition.outdated > 0)
        fmt::print(
            "\n{} figures keep parts of an older analysis, which cannot be redone without their images.\n",
            condition.outdated);
    if (condition.without_source > 0)
        fmt::print(
            "\n{} figures keep their records from before a migration, until 'fovea index' reads their "
            "sources again.\n",
            condition.without_source);
    return succeeded;
}

Status check() {
    const std::vector<std::string> faults = check_index(index_path);
    for (const std::string& fault : faults) fmt::print("{}\n", printable(fault));
    if (!faults.empty()) return failed;
    if (const IndexCondition condition = condition_of(index_path); condition.missing_images > 0)
        fmt::print("{} is undamaged, but {}\n", index_path, missing_images_note(condition));
    else
        fmt::print("{} is sound\n", index_path);
    return succeeded;
}

const Option index_option{"INDEX", &index_path, "The index folder", true};

const Command info_command("info", "Show an index's size, what made it, and what upkeep it needs",
                           "fovea info idx", {index_option, {"--json", &as_json, "Print one JSON object"}},
                           info);
const Command check_command("check", "Read a whole index, list any damage and count missing images",
                            "fovea check idx", {index_option}, check);

}  // namespace
}  // namespace fovea::app
