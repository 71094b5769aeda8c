#include "fovea/index_upkeep.h"
#include "fovea/index_writer.h"
#include "fovea/shards.h"
#include "index_folder.h"
#include "upkeep/repeated_ids.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

// Paths are found again relative to the index's folder, which has changed unless it lies beside the shards.
void rebase_paths(const Shards& shards, const fs::path& target) {
    IndexWriter writer(target, IndexWriter::IfMissing::refuse);
    for (size_t i = 0; i < shards.each.size(); ++i) {
        const fs::path& folder = shards.folders[i];
        if (folder.parent_path() == writer.folder().parent_path()) continue;
        const Xapian::Database& shard = shards.each[i];
        for (auto id = shard.valuestream_begin(Schema().id_slot); id != Xapian::ValueIterator(); ++id) {
            const IndexedFigure indexed = writer.read(index_format::find_document(writer.database(), *id));
            Provenance provenance = indexed.written;
            provenance.file = provenance.locate(folder, provenance.file);
            provenance.image = provenance.locate(folder, provenance.image);
            writer.set_provenance(indexed, provenance);
            writer.commit_if_due();
        }
    }
    writer.commit();
}

}  // namespace

void merge_indexes(const fs::path& target, const std::vector<fs::path>& sources) {
    if (!is_vacant(target)) throw Error(target.string() + " already exists; merge into a new folder");
    Shards shards(sources);
    if (const std::vector<std::string> ids = repeated_ids(shards.combined); !ids.empty())
        throw Error("the id '" + ids[0] + "' is in more than one index");
    create_database(target, [&](const std::string& side) { shards.combined.compact(side); });
    rebase_paths(shards, target);
}

}  // namespace fovea
