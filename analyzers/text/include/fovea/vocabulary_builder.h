#pragma once

#include <deque>
#include <string>
#include <unordered_map>

#include "fovea/concept_sink.h"
#include "fovea/vocabulary.h"

namespace fovea {

/// Compiles one or more vocabularies into one. Keeps a hash of each name, not the name.
class VocabularyBuilder final : public ConceptSink {
  public:
    /// Stems suit a lexicon written for them. In a large vocabulary they confuse "organ" with "organisation".
    enum class Match { singular, stem };

    explicit VocabularyBuilder(Match match = Match::singular) : by_stem_(match == Match::stem) {}

    void add_name(std::string_view id, std::string_view name, bool preferred) override;
    void add_broader(std::string_view id, std::string_view broader_id) override;
    void add_category(std::string_view id, std::string_view category) override;
    void add_part(std::string_view id, std::string_view part_id);

    Vocabulary compile(std::string_view origin) &&;

  private:
    struct Entry {
        std::string id, name, categories;
        bool has_preferred_name = false;
    };
    using Link = std::pair<ConceptNumber, ConceptNumber>;

    ConceptNumber number_of(std::string_view id);
    void add_spelling(ConceptNumber number, std::span<const Token> tokens, bool preferred);
    void add_concept_pages(std::vector<std::string>& pages);

    bool by_stem_;
    std::deque<Entry> concepts_;
    std::unordered_map<std::string_view, ConceptNumber> numbers_;
    std::deque<std::pair<std::uint64_t, std::uint32_t>> names_;
    std::deque<Link> broader_, parts_;
};

}  // namespace fovea
