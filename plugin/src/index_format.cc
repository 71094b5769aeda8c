#include "fovea/index_format.h"

#include <fmt/core.h>

#include "fovea/analysis_bytes.h"

namespace fovea::index_format {
namespace {

std::string page_key(std::string_view name, std::uint32_t page) {
    return fmt::format("fovea/{}/{:07}", name, page);
}

Vocabulary load_vocabulary(const Xapian::Database& database, std::string_view name) {
    return Vocabulary(
        [database, name](std::uint32_t page) { return unseal(database.get_metadata(page_key(name, page))); });
}

void store_vocabulary(Xapian::WritableDatabase& database, std::string_view name,
                      const Vocabulary& vocabulary) {
    const std::uint32_t old_pages = load_vocabulary(database, name).page_count();
    for (std::uint32_t page = 0; page < std::max(old_pages, vocabulary.page_count()); ++page) {
        database.set_metadata(page_key(name, page),
                              page < vocabulary.page_count() ? seal(vocabulary.page(page)) : "");
    }
}

}  // namespace

void check_version(const Xapian::Database& database, const std::string& name) {
    const std::string found = database.get_metadata(version_key);
    if (found.empty()) throw Error(name + " is a Xapian database, but not a Fovea index");
    if (found != std::to_string(version)) {
        throw Error(fmt::format("{} has format {}, and this release reads format {}", name, found, version));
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

StoredFigure load_figure(const Xapian::Database& shard, Xapian::docid document) {
    Figure figure = figure_from_json(shard.get_document(document).get_data());
    Analysis analysis = unserialise_analysis(unseal(shard.get_metadata(analysis_key(figure.id))));
    return {std::move(figure), std::move(analysis)};
}

}  // namespace fovea::index_format
