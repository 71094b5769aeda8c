#include <fmt/format.h>

#include "fovea/index_format.h"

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

}  // namespace

Vocabularies load_vocabularies(const Xapian::Database& database) {
    return {load_vocabulary(database, "lexicon"), load_vocabulary(database, "vocabulary")};
}

void store_vocabularies(Xapian::WritableDatabase& database, const Vocabularies& vocabularies) {
    store_vocabulary(database, "lexicon", vocabularies.lexicon);
    store_vocabulary(database, "vocabulary", vocabularies.supplied);
}

}  // namespace fovea::index_format
