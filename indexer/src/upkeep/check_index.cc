#include <fmt/format.h>

#include <sstream>
#include <unordered_set>

#include "fovea/index_upkeep.h"
#include "fovea/shards.h"
#include "index_folder.h"
#include "upkeep/repeated_ids.h"

namespace fovea {
namespace {

namespace format = index_format;

void check_figure(const Xapian::Database& shard, Xapian::docid number) {
    const Schema schema;
    const auto [figure, analysis] = format::load_figure(shard, number);
    const Xapian::Document document = shard.get_document(number);
    const auto require = [&id = figure.id](bool holds, const char* part) {
        if (!holds) throw CorruptError(fmt::format("{} has wrong or missing {}", id, part));
    };

    require(
        format::find_document(shard, figure.id) == number && document.get_value(schema.id_slot) == figure.id,
        "ids");
    require(!unseal(document.get_value(schema.article_slot)).empty(), "article");
    require(!unseal(document.get_value(schema.facets_slot)).empty(), "facets");
    require(format::read_provenance(document).image.empty() == figure.image.empty(), "provenance");
    for (const auto& [slot, value] : format::image_values(analysis, schema))
        require(document.get_value(slot) == value, "descriptors");
    require(analysis.thumbnail.empty() != analysis.has_image(), "thumbnail bytes");
}

template <class Check>
void note_faults(std::vector<std::string>& faults, const std::string& place, const Check& check) {
    try {
        check();
    } catch (const Xapian::DatabaseModifiedError&) {
        throw Error("the index changed during the check; check it when no writer is running");
    } catch (const Xapian::Error& error) {
        faults.push_back(place + ": " + error.get_description());
    } catch (const Error& error) {
        faults.push_back(place + ": " + error.what());
    }
}

void check_shard(const Xapian::Database& shard, const std::string& name, const std::filesystem::path& folder,
                 std::vector<std::string>& faults) {
    std::ostringstream log;
    // Xapian 1.4 opens the tables for writing to check their structure. All that they hold is read below.
    if (!folder.empty() && why_unwritable(folder).empty() && Xapian::Database::check(folder, 0, &log) > 0) {
        throw CorruptError("Xapian's tables are damaged; xapian-check has the details");
    }
    Vocabularies vocabularies = format::load_vocabularies(shard);
    vocabularies.lexicon.load_all();
    vocabularies.supplied.load_all();
    for (auto document = shard.postlist_begin(""); document != shard.postlist_end(""); ++document) {
        note_faults(faults, fmt::format("{}, document {}", name, *document),
                    [&] { check_figure(shard, *document); });
    }
    for (const Xapian::docid document : format::documents_with_damaged_terms(shard))
        faults.push_back(fmt::format("{}, document {}: its terms fail their checksum", name, document));

    std::unordered_set<std::uint64_t> owned;
    for (auto key = shard.valuestream_begin(format::bulk_slot);
         key != shard.valuestream_end(format::bulk_slot); ++key) {
        owned.insert(hash_bytes(*key));
    }
    for (auto key = shard.metadata_keys_begin(format::bulk_prefix);
         key != shard.metadata_keys_end(format::bulk_prefix); ++key) {
        if (!owned.contains(hash_bytes((*key).substr(0, (*key).size() - 1))))
            faults.push_back(fmt::format("{}: {} belongs to no figure", name, *key));
    }
}

}  // namespace

std::vector<std::string> check_index(const std::filesystem::path& index) {
    const Shards shards(index);
    std::vector<std::string> faults;
    for (size_t i = 0; i < shards.each.size(); ++i) {
        note_faults(faults, shards.names[i],
                    [&] { check_shard(shards.each[i], shards.names[i], shards.folders[i], faults); });
    }
    note_faults(faults, index, [&] {
        for (const std::string& id : repeated_ids(shards.combined))
            faults.push_back(fmt::format("{}: the id '{}' is in more than one shard", index.string(), id));
    });
    return faults;
}

}  // namespace fovea
