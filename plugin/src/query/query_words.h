#pragma once

#include "fovea/field_table.h"
#include "fovea/text_query.h"
#include "query/respelling.h"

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
/// each was understood.
class QueryWords {
  public:
    QueryWords(const Xapian::Database& database, const Vocabularies& vocabularies, const Schema& schema,
               const TextWeights& weights, TextQuery& notes)
        : context_{database, vocabularies, schema}, weights_(weights), notes_(notes) {}

    /// Matches any of the things that `text` names, and ranks by all.
    Xapian::Query any_of(std::string_view text);
    /// Matches only all of them.
    Xapian::Query all_of(std::string_view text, const Scope& scope);
    Xapian::Query phrase(std::string_view text, const Scope& scope);

    std::vector<Respelling> respellings;
    QueryPlan plan;

  private:
    std::vector<ScoredTerms> add_to_plan(const Stretch& stretch);
    void note_readings(const Stretch& stretch, const Scope& scope);

    const QueryContext context_;
    const TextWeights& weights_;
    TextQuery& notes_;
    size_t prefixes_ = 0;
};

}  // namespace fovea
