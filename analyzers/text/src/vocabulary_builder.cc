#include "fovea/vocabulary_builder.h"

#include <algorithm>

#include "fovea/names.h"
#include "vocabulary_pages.h"

namespace fovea {
namespace {

using namespace vocabulary_pages;

template <class Items>
void sort_unique(Items& items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

// Catalogues write "Carcinoma, Renal Cell" for what authors call renal cell carcinoma.
std::string in_natural_order(std::string_view name) {
    const size_t comma = name.find(", ");
    if (comma == std::string_view::npos) return std::string(name);
    return in_natural_order(name.substr(comma + 2)) + ' ' + std::string(name.substr(0, comma));
}

}  // namespace

ConceptNumber VocabularyBuilder::number_of(std::string_view id) {
    if (const auto found = numbers_.find(id); found != numbers_.end()) return found->second;
    const auto number = static_cast<ConceptNumber>(concepts_.size());
    concepts_.push_back({std::string(id)});
    numbers_.emplace(concepts_.back().id, number);
    return number;
}

void VocabularyBuilder::add_name(std::string_view id, std::string_view name, bool preferred) {
    const ConceptNumber number = number_of(id);
    Entry& entry = concepts_[number];
    if (entry.name.empty() || (preferred && !entry.has_preferred_name)) {
        entry.name = name;
        entry.has_preferred_name = preferred;
    }
    if (name.size() > longest_name * 40) return;
    const std::vector<Token> tokens = tokenize(in_natural_order(name));
    if (tokens.empty() || tokens.size() > longest_name) return;
    add_spelling(number, tokens, preferred);
    // "COVID-19" is also written "COVID19".
    if (const std::vector<Token> closed = without_hyphens(tokens); closed.size() < tokens.size())
        add_spelling(number, closed, false);
}

void VocabularyBuilder::add_spelling(ConceptNumber number, std::span<const Token> tokens, bool preferred) {
    bool is_abbreviation = false;
    if (tokens.size() == 1) {
        const std::string& word = tokens[0].word;
        if (word.size() < 2 || word.find_first_not_of("0123456789.,") == std::string::npos) return;
        // Some vocabularies put every synonym in lower case, and some put whole words in capitals.
        const bool is_short_synonym = !by_stem_ && !preferred && word.size() <= 3;
        is_abbreviation = (tokens[0].capitals && word.size() <= 5) || is_short_synonym || is_stop_word(word);
    }
    std::uint64_t key = 0;
    for (const Token& token : tokens) {
        if (key != 0) names_.emplace_back(key, starts_longer_name);
        key = extend_key(key, token, by_stem_);
    }
    names_.emplace_back(key, number | (is_abbreviation ? needs_capitals : 0));
}

void VocabularyBuilder::add_broader(std::string_view id, std::string_view broader_id) {
    const ConceptNumber number = number_of(id);
    broader_.emplace_back(number, number_of(broader_id));
}

void VocabularyBuilder::add_part(std::string_view id, std::string_view part_id) {
    const ConceptNumber number = number_of(id);
    parts_.emplace_back(number, number_of(part_id));
}

void VocabularyBuilder::add_category(std::string_view id, std::string_view category) {
    // The rest of a tree number repeats what the broader links say.
    ByteWriter top;
    top.text(category.substr(0, category.find('.')));
    std::string& categories = concepts_[number_of(id)].categories;
    if (categories.find(top.bytes) == std::string::npos) categories += top.bytes;
}

void VocabularyBuilder::add_concept_pages(std::vector<std::string>& pages) {
    sort_unique(broader_);
    sort_unique(parts_);
    const auto take_links = [](std::deque<Link>& links, ConceptNumber number) {
        ByteWriter out;
        for (; !links.empty() && links.front().first == number; links.pop_front())
            out.varint(links.front().second);
        return std::move(out.bytes);
    };
    for (ConceptNumber number = 0; !concepts_.empty();) {
        ByteWriter offsets;
        ByteWriter bodies;
        for (std::uint32_t i = 0; i < concepts_per_page; ++i) {
            offsets.fixed<std::uint32_t>(bodies.bytes.size());
            if (concepts_.empty()) continue;
            bodies.text(concepts_.front().id);
            bodies.text(concepts_.front().name);
            bodies.text(concepts_.front().categories);
            bodies.text(take_links(broader_, number));
            bodies.text(take_links(parts_, number++));
            concepts_.pop_front();
        }
        pages.push_back(offsets.bytes + bodies.bytes);
    }
}

Vocabulary VocabularyBuilder::compile(std::string_view origin) && {
    numbers_ = {};
    sort_unique(names_);
    const auto name_pages = static_cast<std::uint32_t>(names_.size() / names_per_page + 1);
    ByteWriter header;
    header.fixed(version);
    header.fixed<std::uint8_t>(by_stem_ ? 1 : 0);
    header.fixed<std::uint32_t>(concepts_.size());
    header.fixed(name_pages);
    header.text(origin);

    std::vector<std::string> pages{header.bytes};
    for (std::uint32_t page = 1; page <= name_pages; ++page) {
        ByteWriter out;
        out.fixed(version);
        for (; !names_.empty() && page_of(names_.front().first, name_pages) == page; names_.pop_front()) {
            out.fixed(names_.front().first);
            out.fixed(names_.front().second);
        }
        pages.push_back(out.bytes);
    }
    add_concept_pages(pages);
    return Vocabulary(std::move(pages));
}

}  // namespace fovea
