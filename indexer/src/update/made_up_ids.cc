#include "update/made_up_ids.h"

#include <fmt/format.h>

#include "fovea/image_reference.h"

namespace fovea {
namespace {

std::uint64_t folder_hash(const std::string& image) {
    return hash_bytes(std::filesystem::path(image).parent_path().native());
}

bool has_thumbnail(const std::string& image, const std::string& thumbnail) {
    try {
        return analyze_figure({}, image, {.thumbnail = true}).thumbnail == thumbnail;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

MadeUpIds::Holders MadeUpIds::holders_of(const std::string& made_up_id) const {
    const IndexWriter& writer = ledger_.writer;
    std::vector<Xapian::docid> documents = writer.with_term(upkeep_terms::made_up_id(made_up_id));
    // A record may have been given the same id for the same image.
    if (const Xapian::docid given = index_format::find_document(writer.database(), made_up_id);
        given != 0 && !std::ranges::binary_search(documents, given))
        documents.push_back(given);
    Holders holders;
    for (const Xapian::docid document : documents) {
        IndexedFigure indexed = writer.read(document);
        for (const std::string& image : {indexed.provenance.image, indexed.written.image})
            holders.by_image.emplace(image, holders.all.size());
        holders.by_hash.emplace(indexed.provenance.image_hash, holders.all.size());
        holders.all.push_back({std::move(indexed.figure.id), document, std::move(indexed.provenance)});
    }
    return holders;
}

const MadeUpIds::Holder* MadeUpIds::find_holder(const Holders& holders, const SourceFigure& source,
                                                SourceImage& image) const {
    const auto first_of = [&](auto range, const auto& fits) {
        const Holder* first = nullptr;
        for (; range.first != range.second; ++range.first) {
            const Holder& holder = holders.all[range.first->second];
            if ((first == nullptr || &holder < first) && !ledger_.has_seen(holder.id) && fits(holder))
                first = &holder;
        }
        return first;
    };
    const auto is_gone = [](const Holder& holder) { return !image_exists(holder.provenance.image); };
    // A row whose image could not be read is known by its manifest.
    const auto lacked_image = [&](const Holder& holder) { return holder.provenance.file == source.file; };
    if (const Holder* same =
            first_of(holders.by_image.equal_range(source.figure.image), [](const Holder&) { return true; }))
        return same;
    if (const Holder* same = first_of(holders.by_image.equal_range(""), lacked_image)) return same;
    if (holders.all.empty() || image.hash() == 0) return nullptr;
    if (const Holder* moved = first_of(holders.by_hash.equal_range(image.hash()), is_gone)) return moved;
    // The hash of a migrated figure is unknown if its image was not to be found.
    return first_of(holders.by_hash.equal_range(0), [&](const Holder& holder) {
        return is_gone(holder) &&
               has_thumbnail(*image.bytes(), ledger_.writer.analysis_of(holder.docid).thumbnail);
    });
}

std::string MadeUpIds::choose(const SourceFigure& source, SourceImage& image) {
    const std::string& base = source.made_up_id;
    auto known = shared_.find(base);
    if (known == shared_.end()) known = shared_.emplace(base, holders_of(base)).first;
    Holders& holders = known->second;
    std::string id;
    if (const Holder* holder = find_holder(holders, source, image)) id = holder->id;
    while (id.empty()) {
        const unsigned number = holders.next_number++;
        id = number == 1 ? base : fmt::format("{}~{}", base, number);
        if (ledger_.has_seen(id) || index_format::find_document(ledger_.writer.database(), id) != 0)
            id.clear();
    }
    if (id == base && holders.all.size() < 2) shared_.erase(known);
    return id;
}

bool MadeUpIds::is_described(const std::string& image, std::uint64_t hash) const {
    // Bounds the work for a placeholder picture that thousands of figures share.
    constexpr int most_tried = 64;
    const Xapian::Database& database = ledger_.writer.database();
    int tried = 0;
    for (auto twin = database.postlist_begin(upkeep_terms::image_hash(hash));
         twin != Xapian::PostingIterator() && tried++ < most_tried; ++twin) {
        const Provenance provenance = ledger_.writer.read(*twin).provenance;
        if (!provenance.is_loose_image && provenance.image == image) return true;
    }
    return described_.contains(hash_bytes(image));
}

void MadeUpIds::note(const Figure& figure, const Provenance& provenance) {
    if (provenance.is_loose_image || figure.image.empty()) return;
    described_[hash_bytes(figure.image)] = hash_bytes(provenance.file);
    if (provenance.from_whole_article) article_folders_.insert(folder_hash(figure.image));
}

void MadeUpIds::remove_displaced() {
    const IndexWriter& writer = ledger_.writer;
    if (described_.empty() ||
        writer.database().allterms_begin(upkeep_terms::made_up_id("")) == Xapian::TermIterator())
        return;
    std::vector<std::string> displaced;
    writer.for_each_provenance([&](const std::string& id, const Provenance& stored) {
        if (stored.made_up_id.empty() || ledger_.has_seen(id)) return;
        const std::string image = stored.locate(writer.folder(), stored.image);
        const auto taker = described_.find(hash_bytes(image));
        const bool is_taken = taker != described_.end();
        // A manifest that is unknown since a migration counts as the same one if the id gave away a path.
        const auto is_same_row = [&] {
            return stored.file.empty()
                       ? id.starts_with('/') || id.starts_with('.')
                       : taker->second == hash_bytes(stored.locate(writer.folder(), stored.file));
        };
        if (stored.is_loose_image
                ? is_taken || (!stored.was_named && article_folders_.contains(folder_hash(image)))
                : is_taken && is_same_row())
            displaced.push_back(id);
    });
    for (const std::string& id : displaced) ledger_.remove(id);
}

}  // namespace fovea
