#include "storage/checksums.h"

#include "fovea/bytes.h"
#include "fovea/index_layout.h"
#include "fovea/schema.h"

namespace fovea::index_format {
namespace {

enum Part { id_part, record_part, terms_part };

std::uint32_t stored_sum(std::string_view checksums, Part part) {
    ByteReader in(checksums);
    in.raw(part * sizeof(std::uint32_t));
    return in.fixed<std::uint32_t>();
}

std::uint32_t sum_of(std::string_view bytes) {
    return static_cast<std::uint32_t>(hash_bytes(bytes));
}

// A document's checksum is a sum over its postings, so reading by term and reading by document both give it.
std::uint32_t posting_sum(std::uint32_t term_sum, Xapian::termcount frequency) {
    return (term_sum | 1) * (frequency + 1);
}

struct TermSums {
    explicit TermSums(const Xapian::Document& document) {
        ByteWriter all_positions;
        for (auto term = document.termlist_begin(); term != document.termlist_end(); ++term) {
            postings += posting_sum(sum_of(*term), term.get_wdf());
            if (term.get_wdf() == 0) continue;
            for (auto place = term.positionlist_begin(); place != term.positionlist_end(); ++place)
                all_positions.varint(*place);
            all_positions.varint(0);
        }
        both = postings + sum_of(all_positions.bytes);
    }

    std::uint32_t postings = 0, both = 0;
};

}  // namespace

void add_checksums(Xapian::Document& document) {
    ByteWriter out;
    out.fixed(sum_of(document.get_value(Schema().id_slot)));
    out.fixed(sum_of(document.get_data()));
    out.fixed(TermSums(document).both);
    document.add_value(checksums_slot, seal(out.bytes));
}

void replace_record(Xapian::Document& document, const std::string& record) {
    const std::string checksums = unseal(document.get_value(checksums_slot));
    ByteWriter out;
    out.fixed(stored_sum(checksums, id_part));
    out.fixed(sum_of(record));
    out.fixed(stored_sum(checksums, terms_part));
    document.set_data(record);
    document.add_value(checksums_slot, seal(out.bytes));
}

void check_id(std::string_view id, std::string_view checksums) {
    if (sum_of(id) != stored_sum(checksums, id_part)) throw CorruptError("an id fails its checksum");
}

void check_record(std::string_view record, std::string_view checksums) {
    if (sum_of(record) != stored_sum(checksums, record_part))
        throw CorruptError("a record fails its checksum");
}

std::vector<Xapian::docid> documents_with_damaged_terms(const Xapian::Database& shard) {
    std::unordered_map<Xapian::docid, std::uint32_t> listed;
    for (auto term = shard.allterms_begin(); term != shard.allterms_end(); ++term) {
        const std::string name = *term;
        const std::uint32_t term_sum = sum_of(name);
        for (auto posting = shard.postlist_begin(name); posting != shard.postlist_end(name); ++posting)
            listed[*posting] += posting_sum(term_sum, posting.get_wdf());
    }
    std::vector<Xapian::docid> damaged;
    for (auto id = shard.postlist_begin(""); id != shard.postlist_end(""); ++id) {
        const Xapian::Document document = shard.get_document(*id);
        const TermSums sums(document);
        if (sums.postings != listed[*id] ||
            sums.both != stored_sum(unseal(document.get_value(checksums_slot)), terms_part))
            damaged.push_back(*id);
    }
    return damaged;
}

}  // namespace fovea::index_format
