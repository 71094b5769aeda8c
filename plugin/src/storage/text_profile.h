#pragma once

#include <array>
#include <map>
#include <set>

#include "fovea/schema.h"
#include "fovea/word_vectors.h"

/// One value that says how often each of a figure's terms occurs in each field, which a posting list cannot.
/// The leading hits of a search are scored from it. docs/index-format.md has the layout.
namespace fovea {

/// Where a term occurs: the number of a field in field_table(), or one of these.
using Place = std::uint8_t;
constexpr Place heading_place = 11;  ///< The caption's first sentence.
constexpr size_t text_places = 12;
constexpr Place parts_place = 12;  ///< Its count has bit i mod 8 set if sub-caption i has the term.
constexpr Place other_place = 13;  ///< It comes from the picture, or from how words lie.

using TermKey = std::uint32_t;
TermKey term_key(std::string_view term);

Xapian::valueno profile_slot(const Schema& schema);

/// Its frequency in a document is the number of words in a place, so that the database knows their mean.
std::string length_term(const Schema& schema, Place place);

class TextProfileWriter {
  public:
    /// In a text, an occurrence counts 2 and an implied one 1.
    void add(std::string_view term, Place place, unsigned count);
    void add_to_part(std::string_view term, size_t part);
    /// Counts a word in the length of its place, and keeps it if it has a vector.
    void add_word(std::optional<WordId> word, Place place);

    /// Adds the value and the length terms.
    void store(Xapian::Document& document, const std::optional<Vector>& caption, const Schema& schema) const;

  private:
    std::map<std::pair<TermKey, Place>, unsigned> counts_;
    std::array<unsigned, text_places> lengths_{};
    std::array<std::set<WordId>, text_places> words_;
};

/// A view of such a value. Throws CorruptError.
class TextProfile {
  public:
    explicit TextProfile(std::string_view value);

    /// Calls visit(place, count) for each place that has the term.
    template <class Visit>
    void for_each_place(TermKey term, const Visit& visit) const {
        for (size_t i = first_entry(term); i < entry_count() && key_at(i) == term; ++i) {
            visit(static_cast<Place>(entries_[i * entry_bytes + 4]),
                  static_cast<std::uint8_t>(entries_[i * entry_bytes + 5]));
        }
    }
    bool has(TermKey term) const;

    unsigned length(Place place) const { return lengths_[place]; }
    /// Calls visit(word) for each different word of a place that the table of vectors has.
    template <class Visit>
    void for_each_word(Place place, const Visit& visit) const {
        const std::string_view ids = words_[place];
        for (size_t i = 0; i + 1 < ids.size(); i += 2)
            visit(static_cast<WordId>(static_cast<std::uint8_t>(ids[i]) |
                                      static_cast<std::uint8_t>(ids[i + 1]) << 8));
    }
    /// Of the caption's text_vector() with another. 0 if it has none.
    float cosine(const Vector& text) const;

  private:
    static constexpr size_t entry_bytes = 6;

    size_t entry_count() const { return entries_.size() / entry_bytes; }
    TermKey key_at(size_t entry) const;
    size_t first_entry(TermKey term) const;

    std::array<unsigned, text_places> lengths_{};
    std::array<std::string_view, text_places> words_;
    float caption_scale_ = 1;
    std::string_view caption_, entries_;
};

}  // namespace fovea
