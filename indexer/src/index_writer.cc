#include "fovea/index_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "fovea/document.h"
#include "fovea/plain_text.h"
#include "index_folder.h"
#include "update/build_recipe.h"

namespace fovea {
namespace {

namespace format = index_format;

// Small at first, so that a short run cut off loses little; larger as commits grow dearer.
constexpr size_t least_commit_bytes = size_t{12} << 20, most_commit_bytes = size_t{192} << 20;
// What Xapian holds in memory for a pending posting and its positions.
constexpr size_t bytes_per_term = 120;

constexpr size_t bulk_batch = 1024;
constexpr const char* serial_key = "fovea/serial";

template <class Visit>
void for_each_spelling(const Xapian::Document& document, Visit visit) {
    auto term = document.termlist_begin();
    for (term.skip_to("a"); term != document.termlist_end(); ++term) {
        const std::string word = *term;

        if (term.get_wdf() > 0 && word.size() >= 4 && word.size() <= 40 &&
            std::ranges::all_of(word, is_lower))
            visit(word);
    }
}

size_t value_bytes(const Xapian::Document& document) {
    size_t bytes = 0;
    for (auto value = document.values_begin(); value != document.values_end(); ++value)
        bytes += (*value).size();
    return bytes;
}

std::string hashed_term(std::string_view prefix, std::string_view text) {
    return fmt::format("{}{:016x}", prefix, hash_bytes(text));
}

std::string new_commit_token() {
    std::random_device random;
    return fmt::format("{:08x}{:08x}", random(), random());
}

}  // namespace

std::string upkeep_terms::image_hash(std::uint64_t hash) {
    return fmt::format("XS:{:016x}", hash);
}

std::string upkeep_terms::made_up_id(const std::string& id) {
    return id.empty() ? "XB:" : hashed_term("XB:", id);
}

std::string upkeep_terms::citation(const std::string& key) {
    return hashed_term("XU:", key);
}

std::vector<std::string> article_keys(const std::string& article, const std::string& pmid,
                                      const std::string& doi) {
    std::vector<std::string> keys;
    if (!article.empty()) keys.push_back("article:" + article);
    if (!pmid.empty()) keys.push_back("pmid:" + pmid);
    if (!doi.empty()) keys.push_back("doi:" + lower_case(doi));
    return keys;
}

IndexWriter::IndexWriter(const std::filesystem::path& folder, IfMissing if_missing) {
    if (if_missing == IfMissing::create && is_vacant(folder)) {
        create_database(folder, [](const std::string& side) {
            Xapian::WritableDatabase empty(side, Xapian::DB_CREATE_OR_OVERWRITE | Xapian::DB_BACKEND_GLASS);
            empty.set_metadata(format::version_key, std::to_string(format::version));
            empty.set_metadata(format::recipe_key, build_recipe({.thumbnail = true}, "").sealed());
            format::store_vocabularies(empty, {imaging_lexicon()});
            empty.commit();
        });
    }
    database_ = open_for_writing(folder);
    folder_ = std::filesystem::canonical(folder);
    next_serial_ = std::strtoull(database_.get_metadata(serial_key).c_str(), nullptr, 10);
    recipe_ = Recipe::of(database_);
    recipe_term_ = recipe_.term();
    use_vocabularies(format::load_vocabularies(database_));
    // Outside a transaction Xapian commits when it likes, which could part a document from its metadata.
    database_.begin_transaction();
}

PreparedFigure IndexWriter::prepare(const Figure& figure, const Analysis& analysis,
                                    Provenance provenance) const {
    if (!is_utf8(figure.id)) throw Error("the id is not UTF-8");
    if (figure.id.empty() || figure.id.size() > format::longest_id) {
        throw Error(fmt::format("an id has 1 to {} bytes, not {}", format::longest_id, figure.id.size()));
    }
    PreparedFigure prepared{figure.id, {}, format::make_bulk(analysis)};
    Xapian::Document& document = prepared.document;
    add_figure(document, figure, analysis, vocabularies_);
    document.set_data(figure_to_json(figure));
    provenance.image = figure.image;
    provenance.home = folder_;
    document.add_value(format::provenance_slot, seal(serialise_provenance(provenance)));
    document.add_boolean_term(format::id_term(figure.id));
    document.add_boolean_term(recipe_term_);
    if (is_outdated(analysis, recipe_)) document.add_boolean_term(upkeep_terms::outdated);
    if (provenance.image_hash != 0)
        document.add_boolean_term(upkeep_terms::image_hash(provenance.image_hash));
    if (!provenance.made_up_id.empty())
        document.add_boolean_term(upkeep_terms::made_up_id(provenance.made_up_id));
    for (const std::string& key : article_keys(figure.article, figure.pmid, figure.doi))
        document.add_boolean_term(upkeep_terms::citation(key));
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
    pending_bytes_ += document.termlist_count() * bytes_per_term + value_bytes(document);
}

void IndexWriter::set_provenance(const IndexedFigure& figure, Provenance provenance) {
    Xapian::Document document = database_.get_document(figure.docid);
    if (provenance.image != figure.written.image) {
        Figure record = figure.figure;
        record.image = provenance.image;
        format::replace_record(document, figure_to_json(record));
    }
    provenance.home = folder_;
    document.add_value(format::provenance_slot, seal(serialise_provenance(provenance)));
    database_.replace_document(figure.docid, document);
    pending_bytes_ += value_bytes(document);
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

std::vector<Xapian::docid> IndexWriter::with_term(const std::string& term) const {
    std::vector<Xapian::docid> documents;
    std::copy(database_.postlist_begin(term), database_.postlist_end(term), std::back_inserter(documents));
    return documents;
}

std::optional<IndexedFigure> IndexWriter::find(const std::string& id) const {
    const Xapian::docid document = id.empty() ? 0 : format::find_document(database_, id);
    return document == 0 ? std::nullopt : std::optional(read(document));
}

IndexedFigure IndexWriter::read(Xapian::docid document) const {
    const Xapian::Document stored = database_.get_document(document);
    const Provenance written = format::read_provenance(stored);
    IndexedFigure indexed{document, format::read_record(stored), written, written};
    indexed.provenance.file = written.locate(folder_, written.file);
    indexed.provenance.image = indexed.figure.image = written.locate(folder_, written.image);
    indexed.provenance.home = folder_;
    return indexed;
}

Analysis IndexWriter::analysis_of(Xapian::docid document) {
    const std::string key = database_.get_document(document).get_value(format::bulk_slot);
    if (pending_bulk_.contains(key + format::bulk_letters[0])) write_bulk();
    return format::load_figure(database_, document).analysis;
}

void IndexWriter::for_each_provenance(
    const std::function<void(const std::string& id, const Provenance&)>& visit) const {
    auto id = database_.valuestream_begin(Schema().id_slot);
    for (auto value = database_.valuestream_begin(format::provenance_slot); value != Xapian::ValueIterator();
         ++value) {
        if (id != Xapian::ValueIterator()) id.skip_to(value.get_docid());
        if (id == Xapian::ValueIterator() || id.get_docid() != value.get_docid())
            throw CorruptError("a figure has no id");
        visit(*id, unserialise_provenance(unseal(*value)));
    }
}

void IndexWriter::set_recipe(Recipe recipe) {
    recipe_ = std::move(recipe);
    recipe_term_ = recipe_.term();
    set_setting(format::recipe_key, recipe_.sealed());
}

void IndexWriter::use_vocabularies(Vocabularies vocabularies) {
    vocabularies_ = std::move(vocabularies);
    vocabularies_.lexicon.load_all();
    vocabularies_.supplied.load_all();
}

void IndexWriter::store_vocabularies(const Vocabularies& vocabularies) {
    format::store_vocabularies(database_, vocabularies);
    ++pending_bytes_;
}

// Opening a value stream has that effect. Xapian moves postings by itself.
void IndexWriter::spill() {
    database_.valuestream_begin(Schema().id_slot);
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
    database_.set_metadata(format::commit_key, new_commit_token());
    database_.commit_transaction();
    format::seal_version_file(folder_);
    database_.begin_transaction();
    committed_bytes_ += std::exchange(pending_bytes_, 0);
}

}  // namespace fovea
