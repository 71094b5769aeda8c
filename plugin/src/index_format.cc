#include "fovea/index_format.h"

#include <fmt/core.h>
#include <zlib.h>

#include "checksums.h"
#include "fovea/analysis_bytes.h"
#include "fovea/region_list.h"

namespace fovea::index_format {
namespace {

std::string page_key(std::string_view name, std::uint32_t page) {
    return fmt::format("fovea/{}/{:07}", name, page);
}

Vocabulary load_vocabulary(const Xapian::Database& database, std::string_view name) {
    const auto read_page = [database, name](std::uint32_t page) {
        return unseal(database.get_metadata(page_key(name, page)));
    };
    Vocabulary vocabulary(read_page);
    if (vocabulary.page_count() == 0 && !read_page(1).empty())
        throw CorruptError("a vocabulary lacks its first page");
    return vocabulary;
}

void store_vocabulary(Xapian::WritableDatabase& database, std::string_view name,
                      const Vocabulary& vocabulary) {
    const std::uint32_t old_pages = load_vocabulary(database, name).page_count();
    for (std::uint32_t page = 0; page < std::max(old_pages, vocabulary.page_count()); ++page) {
        database.set_metadata(page_key(name, page),
                              page < vocabulary.page_count() ? seal(vocabulary.page(page)) : "");
    }
}

std::string deflated(std::string_view bytes) {
    ByteWriter out;
    out.varint(bytes.size());
    const size_t start = out.bytes.size();
    uLongf size = compressBound(bytes.size());
    out.bytes.resize(start + size);
    if (compress2(reinterpret_cast<Bytef*>(&out.bytes[start]), &size,
                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), Z_BEST_SPEED) != Z_OK) {
        throw std::bad_alloc();
    }
    return out.bytes.substr(0, start + size);
}

std::string inflated(std::string_view packed) {
    constexpr uLongf best_ratio = 1032;
    ByteReader in(packed);
    uLongf size = std::min<uLongf>(in.varint(), packed.size() * best_ratio);
    std::string bytes(size, '\0');
    const std::string_view stream = in.rest();
    if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                   reinterpret_cast<const Bytef*>(stream.data()), stream.size()) != Z_OK) {
        throw CorruptError("stored segments do not inflate");
    }
    return bytes;
}

enum BulkPart { analysis_part, segments_part, thumbnail_part };

std::string read_bulk(const Xapian::Database& shard, const std::string& key, BulkPart part) {
    return unseal(shard.get_metadata(key + bulk_letters[part]));
}

}  // namespace

void check_version(const Xapian::Database& database, const std::string& name) {
    const std::string found = database.get_metadata(version_key);
    if (found.empty()) throw Error(name + " is a Xapian database, but not a Fovea index");
    if (found != std::to_string(version)) {
        throw Error(fmt::format("{} has format {}, and this release reads format {}: see its CHANGELOG.md",
                                name, found, version));
    }
}

Vocabularies load_vocabularies(const Xapian::Database& database) {
    return {load_vocabulary(database, "lexicon"), load_vocabulary(database, "vocabulary")};
}

void store_vocabularies(Xapian::WritableDatabase& database, const Vocabularies& vocabularies) {
    store_vocabulary(database, "lexicon", vocabularies.lexicon);
    store_vocabulary(database, "vocabulary", vocabularies.supplied);
}

Xapian::docid find_document(const Xapian::Database& shard, const std::string& id) {
    if (id.size() > longest_id) return 0;
    const Xapian::PostingIterator found = shard.postlist_begin(id_term(id));
    return found == shard.postlist_end(id_term(id)) ? 0 : *found;
}

Bulk make_bulk(const Analysis& analysis) {
    return {seal(serialise_analysis(analysis)),
            analysis.has_image() ? seal(deflated(serialise_regions(analysis.regions))) : "",
            seal(analysis.thumbnail)};
}

StoredFigure load_figure(const Xapian::Database& shard, Xapian::docid document, Load load) {
    const Xapian::Document stored = shard.get_document(document, Xapian::DOC_ASSUME_VALID);
    const std::string key = stored.get_value(bulk_slot);
    Analysis analysis = unserialise_analysis(read_bulk(shard, key, analysis_part));
    if (load == Load::everything && analysis.has_image()) {
        const std::string segments = inflated(read_bulk(shard, key, segments_part));
        analysis.regions = RegionList(segments).regions();
        analysis.thumbnail = read_bulk(shard, key, thumbnail_part);
    }
    const std::string record = stored.get_data();
    check_record(record, unseal(stored.get_value(checksums_slot)));
    return {figure_from_json(record), std::move(analysis)};
}

std::string load_thumbnail(const Xapian::Database& shard, Xapian::docid document) {
    return read_bulk(shard, shard.get_document(document).get_value(bulk_slot), thumbnail_part);
}

}  // namespace fovea::index_format
