#pragma once

#include "fovea/field_table.h"
#include "query/aspects.h"
#include "query/query_plan.h"

namespace fovea {

/// What a query is read against.
struct QueryContext {
    const Xapian::Database& database;
    const Vocabularies& vocabularies;
    const Schema& schema;
};

/// Another way to write several aspects at once: a supplied vocabulary's concept, or two words as one.
struct Cover {
    TokenRange tokens;
    Terms terms;
    std::vector<ConceptNumber> supplied;

    bool contains(const Aspect& aspect) const {
        return tokens.first <= aspect.first && aspect.last <= tokens.last;
    }
};

/// The words of a query between two operators, and the terms that stand for them.
class Stretch {
  public:
    /// Throws RequestError for a prefix that too many words have.
    Stretch(std::string_view text, const QueryContext& context);

    std::string_view typed(TokenRange range) const;
    std::span<const Token> tokens(TokenRange range) const {
        return std::span(tagged.tokens).subspan(range.first, range.last - range.first);
    }
    bool is_denied(const Aspect& aspect) const { return tagged.is_denied(aspect.first); }
    bool is_in_class(const Aspect& aspect, std::string_view name) const;
    /// It names a modality or a panel type itself, and no narrower kind.
    bool names_a_kind(const Aspect& aspect) const;
    std::vector<const Cover*> covers_of(const Aspect& aspect) const;

    /// Those of its words that say something.
    std::vector<TokenRange> content_words(const Aspect& aspect) const;
    /// The spellings of one of them, in the field with that prefix.
    Terms word_terms(const Aspect& aspect, TokenRange word, const std::string& prefix) const;
    Terms concept_terms(const Aspect& aspect) const;
    std::string concept_term(ConceptNumber number) const;
    /// Those from which its pair terms are made.
    Terms placed_terms(const Aspect& aspect) const;
    /// The aspect that "left" or "right" describes. Null for any other aspect.
    const Aspect* sided_by(const Aspect& aspect) const;

    /// What a figure needs in order to have the aspect. `by_appearance` lets its picture answer for a
    /// modality or a type.
    Condition condition(const Aspect& aspect, bool by_appearance) const;
    /// All its words, in the field with that prefix.
    Condition in_field(const Aspect& aspect, const std::string& prefix) const;

    const QueryContext context;
    const std::string_view text;
    const TaggedText tagged;
    const std::vector<Aspect> aspects;
    std::vector<Cover> covers;  ///< In order of their first token.

  private:
    void find_covers();
    Terms prefix_terms(const Aspect& aspect, const std::string& prefix) const;
    bool has_own_words(const Aspect& aspect) const;
    Condition appearance(ConceptNumber number) const;

    bool is_shouted_ = false;
};

}  // namespace fovea
