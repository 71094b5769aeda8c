#include <fmt/format.h>
#include <zlib.h>

#include "fovea/analysis_bytes.h"
#include "fovea/index_layout.h"
#include "fovea/region_list.h"
#include "storage/checksums.h"

namespace fovea::index_format {
namespace {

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

}  // namespace

unsigned version_of(const Xapian::Database& database, const std::string& name) {
    constexpr unsigned first_released = 2;
    const std::string found = database.get_metadata(version_key);
    if (found.empty()) throw Error(name + " is a Xapian database, but not a Fovea index");
    for (unsigned known = first_released; known <= version; ++known) {
        if (found == std::to_string(known)) return known;
    }
    throw Error(fmt::format("{} has format {}, and this release reads formats {} to {}", name, found,
                            first_released, version));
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

std::string read_bulk(const Xapian::Database& shard, const Xapian::Document& document, BulkPart part) {
    std::string bytes = unseal(shard.get_metadata(document.get_value(bulk_slot) + bulk_letters[part]));
    return part == segments_part ? inflated(bytes) : bytes;
}

Figure read_record(const Xapian::Document& document) {
    const std::string record = document.get_data();
    check_record(record, unseal(document.get_value(checksums_slot)));
    return figure_from_json(record);
}

Provenance read_provenance(const Xapian::Document& document) {
    return unserialise_provenance(unseal(document.get_value(provenance_slot)));
}

StoredFigure load_figure(const Xapian::Database& shard, Xapian::docid document, Load load,
                         const std::filesystem::path& folder) {
    const Xapian::Document stored = shard.get_document(document, Xapian::DOC_ASSUME_VALID);
    Analysis analysis = unserialise_analysis(read_bulk(shard, stored, analysis_part));
    if (load == Load::everything && analysis.has_image()) {
        const std::string segments = read_bulk(shard, stored, segments_part);
        analysis.regions = RegionList(segments).regions();
        analysis.thumbnail = read_bulk(shard, stored, thumbnail_part);
    }
    Figure figure = read_record(stored);
    if (!figure.image.empty()) {
        const Provenance provenance = read_provenance(stored);
        figure.image = provenance.locate(folder, provenance.image);
    }
    return {std::move(figure), std::move(analysis)};
}

}  // namespace fovea::index_format
