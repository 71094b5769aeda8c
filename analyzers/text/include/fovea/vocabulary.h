#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fovea/bytes.h"
#include "fovea/tokens.h"

namespace fovea {

/// A concept's place in its own vocabulary.
using ConceptNumber = std::uint32_t;

/// Its views last as long as its vocabulary.
struct Concept {
    std::string_view id, name;
    std::vector<std::string_view> categories;  ///< "anatomy", "T047", "C04", ...
    std::vector<ConceptNumber> broader;
    std::vector<ConceptNumber> parts;  ///< Concepts that together mean the same.

    bool is(std::string_view category) const;
};

/// The tokens from `first` up to `last` name a concept.
struct ConceptSpan {
    std::uint32_t first = 0, last = 0;
    ConceptNumber number = 0;
};

/// Whether "ct" may name the concept written "CT", as it does in a query.
enum class Capitals { required, optional };

/// A compiled vocabulary: numbered pages, each read when it is first needed, so it opens at once.
/// Not thread-safe until load_all() has been called. Throws CorruptError for a damaged page.
class Vocabulary {
  public:
    using PageSource = std::function<std::string(std::uint32_t page)>;

    /// Has no concepts.
    Vocabulary() = default;
    /// Has no concepts if page 0 is empty.
    explicit Vocabulary(PageSource source);
    /// Takes the pages of VocabularyBuilder::compile().
    explicit Vocabulary(std::vector<std::string> pages);

    void load_all();

    /// The longest names, left to right. A name of several concepts gives a span for each.
    std::vector<ConceptSpan> tag(std::span<const Token> tokens, Capitals capitals = Capitals::required) const;
    Concept at(ConceptNumber number) const;
    std::string_view id(ConceptNumber number) const { return record(number).text(); }
    /// What a mention of a concept also answers for: broader concepts and parts, the nearest first.
    std::vector<ConceptNumber> implied_by(ConceptNumber number) const;

    std::uint32_t size() const { return concept_count_; }
    /// Identifies what it was compiled from.
    const std::string& origin() const { return origin_; }
    std::uint32_t page_count() const { return static_cast<std::uint32_t>(pages_.size()); }
    const std::string& page(std::uint32_t number) const;

  private:
    void read_header(std::string header);
    ByteReader record(ConceptNumber number) const;
    std::string_view entries_for(std::uint64_t key) const;

    PageSource source_;
    mutable std::vector<std::string> pages_;
    std::uint32_t concept_count_ = 0, name_pages_ = 0;
    bool by_stem_ = false;
    std::string origin_;
};

/// Compiles Fovea's own imaging lexicon.
Vocabulary imaging_lexicon();

/// Vocabulary::origin() of that lexicon, without compiling it. It ends in token_model_id().
std::string imaging_lexicon_origin();

/// Text is tagged with each of these separately, so a long MeSH name never hides a lexicon concept.
struct Vocabularies {
    Vocabulary lexicon;   ///< imaging_lexicon()
    Vocabulary supplied;  ///< MeSH, UMLS and the like, or none.
};

}  // namespace fovea
