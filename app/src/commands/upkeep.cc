#include <fmt/format.h>

#include "command.h"
#include "fovea/error.h"
#include "fovea/index_upkeep.h"
#include "terminal.h"

namespace fovea::app {
namespace {

std::string index_path, old_place, new_place;
std::vector<std::string> names;
bool lists = false;

Status sum_up(const NamesReport& report, std::string_view done, const std::string& unknown) {
    Refusals refusals;
    for (const std::string& name : report.unknown) refusals.add(name, unknown);
    fmt::print(stderr, "{} {}\n", report.done, done);
    return refusals.sum_up();
}

Status remove() {
    return sum_up(remove_figures(index_path, names), "removed",
                  "no figure or article has this id, PMID or DOI");
}

Status restore() {
    if (lists == !names.empty()) throw RequestError("give the ids to restore, or else --list");
    if (!lists) {
        return sum_up(restore_figures(index_path, names),
                      "restored; removed figures come back when their sources are next indexed",
                      "nothing was removed or retracted under this id");
    }
    for (const std::string& name : removed_names(index_path)) fmt::print("{}\n", printable(name));
    return succeeded;
}

Status relocate() {
    fmt::print(stderr, "{} figures relocated\n", relocate_sources(index_path, old_place, new_place));
    return succeeded;
}

Status merge() {
    merge_indexes(index_path, {names.begin(), names.end()});
    return succeeded;
}

const Option index_option{"INDEX", &index_path, "The index folder", true};

const Command remove_command(
    "remove", "Remove figures or whole articles, and keep them out", "fovea remove idx PMC1234567",
    {index_option, {"ID", &names, "The id of a figure, or an article's id, PMID or DOI", true}}, remove);
const Command restore_command("restore", "Undo a removal or a retraction", "fovea restore idx PMC1234567",
                              {index_option,
                               {"ID", &names, "As for remove"},
                               {"--list", &lists, "Print what has been removed"}},
                              restore);
const Command relocate_command("relocate", "Tell an index where its sources have moved",
                               "fovea relocate idx /old/articles /new/articles",
                               {index_option,
                                {"OLD", &old_place, "The folder that they were in", true},
                                {"NEW", &new_place, "The same folder now", true}},
                               relocate);
const Command merge_command(
    "merge", "Compact one or more indexes into a new one", "fovea merge idx shard-1 shard-2",
    {{"INDEX", &index_path, "The new folder", true}, {"SHARD", &names, "The indexes to merge", true}}, merge);

}  // namespace
}  // namespace fovea::app
