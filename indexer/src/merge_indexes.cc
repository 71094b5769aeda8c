#include "fovea/index_format.h"
#include "fovea/index_upkeep.h"
#include "fovea/shards.h"
#include "index_folder.h"

namespace fovea {

void merge_indexes(const std::filesystem::path& target, const std::vector<std::filesystem::path>& sources) {
    if (!is_vacant(target)) throw Error(target.string() + " already exists; merge into a new folder");
    Shards shards(sources);
    const std::string prefix = index_format::id_term("");
    for (auto id = shards.combined.allterms_begin(prefix); id != shards.combined.allterms_end(prefix); ++id) {
        if (id.get_termfreq() > 1)
            throw Error("the id '" + (*id).substr(prefix.size()) + "' is in more than one index");
    }
    create_database(target, [&](const std::string& side) { shards.combined.compact(side); });
}

}  // namespace fovea
