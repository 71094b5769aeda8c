#pragma once

#include "fovea/field_table.h"
#include "fovea/text_query.h"

namespace fovea {

/// Where the words of a query must occur.
struct Scope {
    const TextField* field = nullptr;  ///< Null for any field.
    bool excluded = false;

    bool is_excerpt() const { return field != nullptr && field->is_excerpt; }
    /// Such a field has stems with positions, and no concepts of its own.
    bool is_plain_field() const { return field != nullptr && !field->is_excerpt; }
};

/// Turns the stretches of a query between its operators into Xapian queries, and notes in a TextQuery how
/// each was understood. The expansion follows Essie (Ide et al. 2007): the exact phrase counts most, then its
/// variants, synonyms and narrower concepts.
class QueryWords {
  public:
    QueryWords(const Xapian::Database& database, const Vocabularies& vocabularies, const Schema& schema,
               const TextWeights& weights, TextQuery& notes)
        : database_(database),
          vocabularies_(vocabularies),
          schema_(schema),
          weights_(weights),
          notes_(notes) {}

    /// Matches any of the things that `text` names, and ranks by all.
    Xapian::Query any_of(std::string_view text);
    /// Matches only all of them.
    Xapian::Query all_of(std::string_view text, const Scope& scope);
    Xapian::Query phrase(std::string_view text, const Scope& scope);

    /// Words that no figure has, as views of the texts given, each with a likelier spelling.
    std::vector<std::pair<std::string_view, std::string>> respellings;

  private:
    class Understanding;

    const Xapian::Database& database_;
    const Vocabularies& vocabularies_;
    const Schema& schema_;
    const TextWeights& weights_;
    TextQuery& notes_;
};

}  // namespace fovea
