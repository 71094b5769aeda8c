#include "fovea/index_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "fovea/analyze.h"
#include "fovea/document.h"
#include "fovea/index_format.h"
#include "fovea/plain_text.h"
#include "index_folder.h"

namespace fovea {
namespace {

namespace format = index_format;

constexpr std::string_view stamp_prefix = "XS:";
constexpr const char* whole_article_term = "XW";

// Small at first, so that a short run cut off loses little; larger as commits grow dearer.
constexpr size_t least_commit_bytes = size_t{12} << 20, most_commit_bytes = size_t{192} << 20;
// What Xapian holds in memory for a pending posting and its positions.
constexpr size_t bytes_per_term = 120;

constexpr size_t bulk_batch = 1024;
constexpr const char* serial_key = "fovea/serial";

std::uint64_t stored_number(const Xapian::Database& database, const char* key) {
    return std::strtoull(database.get_metadata(key).c_str(), nullptr, 10);
}

template <class Visit>
void for_each_spelling(const Xapian::Document& document, Visit visit) {
    auto term = document.termlist_begin();
    for (term.skip_to("a"); term != document.termlist_end(); ++term) {
        const std::string word = *term;

        if (word.size() >= 4 && word.size() <= 40 && std::ranges::all_of(word, is_lower)) visit(word);
    }
}

Provenance provenance_of(const Xapian::Database& database, Xapian::docid document) {
    Provenance provenance;
    auto term = database.termlist_begin(document);
    const auto end = database.termlist_end(document);
    term.skip_to(std::string(stamp_prefix));
    if (term != end && (*term).starts_with(stamp_prefix))
        provenance.stamp = (*term).substr(stamp_prefix.size());
    if (term != end) term.skip_to(whole_article_term);
    provenance.from_whole_article = term != end && *term == whole_article_term;
    return provenance;
}

}  // namespace

IndexWriter::IndexWriter(const std::filesystem::path& folder, IfMissing if_missing) : folder_(folder) {
    if (if_missing == IfMissing::create && is_vacant(folder)) {
        create_database(folder, [](const std::string& side) {
            Xapian::WritableDatabase empty(side, Xapian::DB_CREATE_OR_OVERWRITE | Xapian::DB_BACKEND_GLASS);
            empty.set_metadata(format::version_key, std::to_string(format::version));
            empty.set_metadata(format::model_key, descriptor_model_id());
            format::store_vocabularies(empty, {imaging_lexicon()});
            empty.commit();
        });
    }
    database_ = open_for_writing(folder);
    next_serial_ = stored_number(database_, serial_key);
    vocabularies_ = format::load_vocabularies(database_);
    vocabularies_.lexicon.load_all();
    vocabularies_.supplied.load_all();
    // Outside a transaction Xapian commits when it likes, which could part a document from its metadata.
    database_.begin_transaction();
}

PreparedFigure IndexWriter::prepare(const Figure& figure, const Analysis& analysis,
                                    const Provenance& provenance) const {
    if (!is_utf8(figure.id)) throw Error("the id is not UTF-8");
    if (figure.id.empty() || figure.id.size() > format::longest_id) {
        throw Error(fmt::format("an id has 1 to {} bytes, not {}", format::longest_id, figure.id.size()));
    }
    PreparedFigure prepared{figure.id, {}, format::make_bulk(analysis)};
    Xapian::Document& document = prepared.document;
    add_figure(document, figure, analysis, vocabularies_);
    document.set_data(figure_to_json(figure));
    document.add_boolean_term(format::id_term(figure.id));
    if (!provenance.stamp.empty()) document.add_boolean_term(std::string(stamp_prefix) + provenance.stamp);
    if (provenance.from_whole_article) document.add_boolean_term(whole_article_term);
    format::add_checksums(document);
    return prepared;
}

void IndexWriter::put(PreparedFigure figure) {
    Xapian::Document& document = figure.document;
    const std::string key = fmt::format("{}{:010}/{}/", format::bulk_prefix, next_serial_++, figure.id);
    document.add_value(format::bulk_slot, key);
    if (const Xapian::docid old = format::find_document(database_, figure.id)) {
        forget(old);
        database_.replace_document(old, document);
    } else {
        database_.add_document(document);
    }
    for_each_spelling(document, [&](const std::string& word) { database_.add_spelling(word); });
    for (size_t part = 0; part < figure.bulk.size(); ++part) {
        if (!figure.bulk[part].empty())
            pending_bulk_[key + format::bulk_letters[part]] = std::move(figure.bulk[part]);
    }
    if (pending_bulk_.size() >= bulk_batch) write_bulk();
    pending_bytes_ += document.termlist_count() * bytes_per_term;
    for (auto value = document.values_begin(); value != document.values_end(); ++value)
        pending_bytes_ += (*value).size();
}

bool IndexWriter::remove(const std::string& id) {
    const Xapian::docid document = format::find_document(database_, id);
    if (document == 0) return false;
    pending_bytes_ += database_.get_unique_terms(document) * bytes_per_term + 1;
    forget(document);
    database_.delete_document(document);
    return true;
}

void IndexWriter::forget(Xapian::docid document) {
    const Xapian::Document old = database_.get_document(document);
    for_each_spelling(old, [&](const std::string& word) { database_.remove_spelling(word); });
    const std::string key = old.get_value(format::bulk_slot);
    for (const char letter : format::bulk_letters) pending_bulk_[key + letter].clear();
}

// Xapian fills a block only when keys come in rising order with nothing between; otherwise it leaves half
// empty.
void IndexWriter::write_bulk() {
    for (const auto& [key, bytes] : pending_bulk_) database_.set_metadata(key, bytes);
    pending_bulk_.clear();
}

bool IndexWriter::has_stamp(const std::string& stamp) const {
    return database_.term_exists(std::string(stamp_prefix) + stamp);
}

std::vector<std::string> IndexWriter::figures_of(const std::string& article, bool from_whole_article) const {
    const std::string term = article_term(article);
    std::vector<std::string> ids;
    for (auto document = database_.postlist_begin(term); document != database_.postlist_end(term);
         ++document) {
        if (!from_whole_article || provenance_of(database_, *document).from_whole_article) {
            ids.push_back(database_.get_document(*document).get_value(Schema().id_slot));
        }
    }
    return ids;
}

StoredFigure IndexWriter::load(Xapian::docid document) {
    const std::string key = database_.get_document(document).get_value(format::bulk_slot);
    if (pending_bulk_.contains(key + format::bulk_letters[0])) write_bulk();
    return format::load_figure(database_, document);
}

void IndexWriter::for_each_figure(const std::function<void(StoredFigure&&, Provenance&&)>& visit) {
    std::vector<Xapian::docid> documents;
    std::copy(database_.postlist_begin(""), database_.postlist_end(""), std::back_inserter(documents));
    for (size_t i = 0; i < documents.size(); ++i) {
        visit(load(documents[i]), provenance_of(database_, documents[i]));
        // Opening a value stream moves pending values from memory to disk, without a commit.
        if (i % 4096 == 4095) database_.valuestream_begin(Schema().id_slot);
    }
}

void IndexWriter::set_vocabularies(Vocabularies vocabularies) {
    vocabularies_ = std::move(vocabularies);
    vocabularies_.lexicon.load_all();
    vocabularies_.supplied.load_all();
    format::store_vocabularies(database_, vocabularies_);
    ++pending_bytes_;
}

void IndexWriter::set_setting(const std::string& key, const std::string& value) {
    database_.set_metadata(key, value);
    ++pending_bytes_;
}

void IndexWriter::commit_if_due() {
    if (pending_bytes_ >= std::clamp(committed_bytes_ / 4, least_commit_bytes, most_commit_bytes)) commit();
}

void IndexWriter::commit() {
    if (pending_bytes_ == 0) return;
    write_bulk();
    database_.set_metadata(serial_key, std::to_string(next_serial_));
    database_.set_metadata(format::commit_key,
                           std::to_string(stored_number(database_, format::commit_key) + 1));
    database_.commit_transaction();
    format::seal_version_file(folder_);
    database_.begin_transaction();
    committed_bytes_ += std::exchange(pending_bytes_, 0);
}

}  // namespace fovea
