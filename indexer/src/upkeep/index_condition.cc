#include "fovea/index_condition.h"

#include <algorithm>

#include "fovea/image_reference.h"
#include "fovea/shards.h"
#include "update/build_recipe.h"
#include "update/marks.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

fs::path common_folder(const fs::path& a, const fs::path& b) {
    fs::path common;
    for (auto x = a.begin(), y = b.begin(); x != a.end() && y != b.end() && *x == *y; ++x, ++y) common /= *x;
    return common;
}

void count_files(const Xapian::Database& shard, const fs::path& folder, IndexCondition& condition) {
    for (auto value = shard.valuestream_begin(index_format::provenance_slot);
         value != Xapian::ValueIterator(); ++value) {
        const Provenance provenance = unserialise_provenance(unseal(*value));
        condition.without_source += provenance.file.empty() ? 1 : 0;
        const std::string image = provenance.locate(folder, provenance.image);
        if (image.empty() || image_exists(image)) continue;
        const fs::path parent = file_on_disk(image).parent_path();
        condition.missing_from =
            condition.missing_images++ == 0 ? parent : common_folder(condition.missing_from, parent);
    }
}

}  // namespace

IndexCondition condition_of(const fs::path& index) {
    const Shards any(index, Shards::Formats::released);
    IndexCondition condition{index_format::version, static_cast<unsigned>(any.each.size()),
                             any.combined.get_doccount()};
    for (size_t i = 0; i < any.each.size(); ++i) {
        condition.format = std::min(condition.format, index_format::version_of(any.each[i], any.names[i]));
        std::error_code is_remote;
        for (const fs::directory_entry& file : fs::directory_iterator(any.folders[i], is_remote)) {
            if (file.is_regular_file()) condition.bytes += file.file_size();
        }
    }
    condition.needs_refresh = condition.format != index_format::version;
    if (condition.needs_refresh) return condition;

    const Recipe recipe = Recipe::of(any.each[0]);
    condition.recipe = recipe.parts;
    condition.awaiting_refresh = condition.figures - any.combined.get_termfreq(recipe.term());
    condition.outdated = any.combined.get_termfreq(upkeep_terms::outdated);
    condition.retracted = any.combined.get_termfreq(Schema().facet + "retracted:yes");
    condition.needs_refresh = condition.awaiting_refresh > 0 ||
                              recipe != build_recipe(settings_of(recipe), recipe.part("vocabulary"));
    for (size_t i = 0; i < any.each.size(); ++i) {
        const Xapian::Database& shard = any.each[i];
        condition.needs_refresh |=
            index_format::load_vocabularies(shard).lexicon.origin() != recipe.part("lexicon");
        condition.removals += Marks::removals(shard).names().size();
        if (!any.folders[i].empty()) count_files(shard, any.folders[i], condition);
    }
    return condition;
}

}  // namespace fovea
