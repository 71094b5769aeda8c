#include "update/marks.h"

#include <fmt/format.h>

#include <algorithm>

namespace fovea {

// Hashed, since Xapian limits a key's length.
std::string Marks::metadata_key(const std::string& key) const {
    return fmt::format("{}{:016x}", prefix_, hash_bytes(key));
}

bool Marks::has_any(const std::vector<std::string>& keys) const {
    return !is_empty_ && std::ranges::any_of(keys, [&](const std::string& key) {
        return !database_.get_metadata(metadata_key(key)).empty();
    });
}

void Marks::add(IndexWriter& writer, const std::vector<std::string>& keys, const std::string& name) {
    for (const std::string& key : keys) {
        if (key.empty()) continue;
        if (!has_any({key})) writer.set_setting(metadata_key(key), seal(name));
        is_empty_ = false;
    }
}

bool Marks::lift(IndexWriter& writer, const std::vector<std::string>& keys) {
    std::set<std::string> sealed_names;
    for (const std::string& key : keys) sealed_names.insert(database_.get_metadata(metadata_key(key)));
    std::vector<std::string> lifted;
    std::copy_if(database_.metadata_keys_begin(prefix_), Xapian::TermIterator(), std::back_inserter(lifted),
                 [&](const std::string& key) { return sealed_names.contains(database_.get_metadata(key)); });
    for (const std::string& key : lifted) writer.set_setting(key, "");
    return !lifted.empty();
}

std::set<std::string> Marks::names() const {
    std::set<std::string> all;
    for (auto key = database_.metadata_keys_begin(prefix_); key != Xapian::TermIterator(); ++key)
        all.insert(unseal(database_.get_metadata(*key)));
    return all;
}

std::vector<std::string> figure_keys(const Figure& figure, const Provenance& provenance) {
    // A made-up id is free for another image once its figure has gone.
    if (!provenance.made_up_id.empty())
        return {"image:" + provenance.image, picture_key(provenance.image_hash)};
    std::vector<std::string> keys{"figure:" + figure.id};
    if (provenance.from_whole_article && figure.id.starts_with(figure.article)) {
        for (const std::string& article : article_keys({}, figure.pmid, figure.doi))
            keys.push_back("figure of " + article + figure.id.substr(figure.article.size()));
    }
    return keys;
}

std::string picture_key(std::uint64_t image_hash) {
    return image_hash == 0 ? "" : fmt::format("picture:{:016x}", image_hash);
}

}  // namespace fovea
