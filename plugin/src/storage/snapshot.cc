#include "storage/snapshot.h"

#include <fmt/format.h>

#include "fovea/analysis_bytes.h"
#include "fovea/recipe.h"

namespace fovea {

Snapshot::Snapshot(const std::filesystem::path& index) : shards(index) {
    read_header();
}

void Snapshot::refresh() {
    if (!shards.combined.reopen()) return;
    shards.check_agreement();
    read_header();
}

void Snapshot::read_header() {
    vocabularies = index_format::load_vocabularies(shards.each[0]);
    const Recipe recipe = Recipe::of(shards.each[0]);
    descriptor_model = recipe.descriptor_model();
    encoder = recipe.encoder();
    revision.clear();
    for (const Xapian::Database& shard : shards.each) {
        revision += shard.get_uuid() + ' ' + shard.get_metadata(index_format::commit_key) + ' ';
    }
}

std::pair<size_t, Xapian::docid> Snapshot::locate(Xapian::docid document) const {
    const size_t count = shards.each.size();
    return {(document - 1) % count, (document - 1) / count + 1};
}

StoredFigure Snapshot::load(Xapian::docid document, const std::string& id, index_format::Load load) const {
    const auto [shard, local] = locate(document);
    StoredFigure stored = index_format::load_figure(shards.each[shard], local, load, shards.folders[shard]);
    if (stored.figure.id != id) throw CorruptError("an id leads to another figure's record");
    return stored;
}

std::optional<StoredFigure> Snapshot::find(const std::string& id) const {
    const Xapian::docid document = index_format::find_document(shards.combined, id);
    return document == 0 ? std::nullopt : std::optional(load(document, id, index_format::Load::everything));
}

std::string Snapshot::bulk_of(Xapian::docid document, index_format::BulkPart part) const {
    const auto [shard, local] = locate(document);
    return index_format::read_bulk(shards.each[shard], shards.each[shard].get_document(local), part);
}

Analysis Snapshot::analysis_of(Xapian::docid document) const {
    return unserialise_analysis(bulk_of(document, index_format::analysis_part));
}

std::string Snapshot::thumbnail(const std::string& id) const {
    const Xapian::docid document = index_format::find_document(shards.combined, id);
    return document == 0 ? "" : bulk_of(document, index_format::thumbnail_part);
}

ImageQuery Snapshot::examples_of(const SearchRequest& request) const {
    ImageQuery query = request.image;
    check_example_count(query.examples.size() + query.counterexamples.size() + request.like.size() +
                        request.unlike.size());
    if (query.reorders() && !request.example_model.empty() && request.example_model != descriptor_model) {
        throw Error(
            fmt::format("the index holds descriptors of the models {}, and this release has {}: run 'fovea "
                        "refresh' on it",
                        descriptor_model, request.example_model));
    }
    const auto add = [&](const std::vector<std::string>& ids, std::vector<Example>& examples) {
        for (const std::string& id : ids) {
            const std::optional<StoredFigure> found = find(id);
            if (!found) throw RequestError(fmt::format("no figure has the id '{}'", id));
            if (!found->analysis.has_image())
                throw RequestError(fmt::format("the figure '{}' has no image", id));
            examples.push_back(as_example(found->analysis));
        }
    };
    add(request.like, query.examples);
    add(request.unlike, query.counterexamples);
    return query;
}

}  // namespace fovea
