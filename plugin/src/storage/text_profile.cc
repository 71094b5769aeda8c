#include "storage/text_profile.h"

#include <algorithm>

#include "fovea/bytes.h"
#include "query/terms.h"

namespace fovea {

TermKey term_key(std::string_view term) {
    return static_cast<TermKey>(hash_bytes(term));
}

Xapian::valueno profile_slot(const Schema& schema) {
    return schema.vector_slot("/text");
}

std::string length_term(const Schema& schema, Place place) {
    return make_term(schema.likelihood, '#' + std::to_string(place));
}

void TextProfileWriter::add(std::string_view term, Place place, unsigned count) {
    counts_[{term_key(term), place}] += count;
}

void TextProfileWriter::add_to_part(std::string_view term, size_t part) {
    counts_[{term_key(term), parts_place}] |= 1U << part % 8;
}

void TextProfileWriter::add_word(std::optional<WordId> word, Place place) {
    ++lengths_.at(place);
    if (word) words_[place].insert(*word);
}

void TextProfileWriter::store(Xapian::Document& document, const std::optional<Vector>& caption,
                              const Schema& schema) const {
    ByteWriter out;
    out.fixed(word_vectors_model());
    for (size_t place = 0; place < text_places; ++place) {
        if (lengths_[place] > 0) document.add_term(length_term(schema, place), lengths_[place]);
        out.varint(lengths_[place]);
        out.varint(words_[place].size() * sizeof(WordId));
        for (const WordId word : words_[place]) out.fixed(word);
    }
    const Vector vector = caption.value_or(Vector());
    out.real(vector.scale);
    out.text({reinterpret_cast<const char*>(vector.values.data()), vector.values.size()});
    for (const auto& [key, count] : counts_) {
        out.fixed(key.first);
        out.fixed(key.second);
        out.fixed<std::uint8_t>(std::min(count, 255U));
    }
    document.add_value(profile_slot(schema), seal(std::move(out.bytes)));
}

TextProfile::TextProfile(std::string_view value) {
    if (value.empty()) return;
    ByteReader in(value);
    // Until an index is refreshed, its words may be those of another table.
    const bool has_same_words = in.fixed<ModelId>() == word_vectors_model();
    for (size_t place = 0; place < text_places; ++place) {
        lengths_[place] = static_cast<unsigned>(in.varint());
        words_[place] = in.text();
    }
    caption_scale_ = in.real();
    caption_ = in.text();
    entries_ = in.rest();
    if (has_same_words) return;
    words_ = {};
    caption_ = {};
}

TermKey TextProfile::key_at(size_t entry) const {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&entries_[entry * entry_bytes]);
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | TermKey{bytes[3]} << 24;
}

size_t TextProfile::first_entry(TermKey term) const {
    // Keys are hashes, so one lies near its share of the way along.
    size_t entry = std::uint64_t{term} * entry_count() >> 32;
    while (entry < entry_count() && key_at(entry) < term) ++entry;
    while (entry > 0 && key_at(entry - 1) >= term) --entry;
    return entry;
}

bool TextProfile::has(TermKey term) const {
    const size_t entry = first_entry(term);
    return entry < entry_count() && key_at(entry) == term;
}

float TextProfile::cosine(const Vector& text) const {
    if (caption_.size() != text.values.size()) return 0;
    int sum = 0;
    for (size_t i = 0; i < caption_.size(); ++i)
        sum += static_cast<std::int8_t>(caption_[i]) * text.values[i];
    return static_cast<float>(sum) / (caption_scale_ * text.scale);
}

}  // namespace fovea
