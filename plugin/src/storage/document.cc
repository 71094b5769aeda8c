#include "fovea/document.h"

#include <cmath>

#include "fovea/field_table.h"
#include "fovea/figure_vectors.h"
#include "fovea/index_layout.h"
#include "query/facets.h"
#include "query/pair_terms.h"
#include "query/terms.h"
#include "retrieve/lsh_terms.h"

namespace fovea {
namespace {

// No phrase reaches from one text into the next.
constexpr Xapian::termpos gap_between_texts = 1;

class TextIndexer {
  public:
    TextIndexer(Xapian::Document& document, const Vocabularies& vocabularies, const Schema& schema,
                Xapian::termpos first_position)
        : document_(document), vocabularies_(vocabularies), schema_(schema), position_(first_position) {}

    void add_fields(const Figure& figure, const Analysis& analysis) {
        std::vector<std::pair<const TextField*, std::vector<Token>>> texts;
        for (const TextField& field : field_table()) {
            for (const std::string_view text : field.texts(figure, analysis)) {
                if (text.empty()) continue;
                texts.emplace_back(&field, tokenize(text));
                if (!field.is_excerpt) find_abbreviations(texts.back().second, abbreviations_);
            }
        }
        for (auto& [field, tokens] : texts) {
            const TaggedText text = tag_text(std::move(tokens), vocabularies_, abbreviations_);
            if (field->is_excerpt)
                add_excerpt(field->in(schema_), text);
            else
                add_text(field->in(schema_), text, field->has_pairs);
        }
    }

  private:
    static Xapian::termcount frequency(const Field& field, const MeaningTerm& meaning) {
        return meaning.is_implied ? (field.weight + 1) / 2 : field.weight;
    }

    void add_excerpt(const Field& field, const TaggedText& text) {
        for (const MeaningTerm& meaning : meaning_terms(text, abbreviations_, vocabularies_, schema_))
            document_.add_term(make_term(field.prefix, meaning.term), frequency(field, meaning));
    }

    void add_text(const Field& field, const TaggedText& text, bool has_pairs) {
        for (size_t i = 0; i < text.tokens.size(); ++i) {
            const Token& token = text.tokens[i];
            document_.add_posting(make_term(schema_.any_field, token.word), position_ + i, field.weight);
            document_.add_posting(stem_term(field.prefix, token, text.is_denied(i)), position_ + i,
                                  field.weight);
        }
        for (const MeaningTerm& meaning : meaning_terms(text, abbreviations_, vocabularies_, schema_)) {
            document_.add_term(meaning.term, frequency(field, meaning));
        }
        if (has_pairs) {
            for (const std::string& term : pair_terms(text, vocabularies_.lexicon, schema_))
                document_.add_term(term, 1);
        }
        position_ += text.tokens.size() + gap_between_texts;
    }

    Xapian::Document& document_;
    const Vocabularies& vocabularies_;
    const Schema& schema_;
    Xapian::termpos position_;
    Abbreviations abbreviations_;
};

void add_image(Xapian::Document& document, const Analysis& analysis, const Schema& schema) {
    VectorSets vectors = figure_vectors(analysis);
    add_lsh_terms(document, vectors[picture_vectors], SignatureKind::picture, schema);
    add_lsh_terms(document, vectors[region_vectors], SignatureKind::region, schema);
    for (const auto& [slot, value] : index_format::image_values(analysis, schema)) {
        if (!value.empty()) document.add_value(slot, value);
    }
}

}  // namespace

void add_figure(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                const Vocabularies& vocabularies, const Schema& schema, Xapian::termpos first_position) {
    TextIndexer(document, vocabularies, schema, first_position).add_fields(figure, analysis);

    for (const auto& [modality, probability] : analysis.modality) {
        const long frequency = std::lround(probability * 4);
        if (frequency > 0) document.add_term(make_term(schema.likelihood, modality), frequency);
    }
    add_facets(document, figure, analysis, schema);
    document.add_value(schema.id_slot, figure.id);
    document.add_value(schema.article_slot, seal(figure.article.empty() ? ' ' + figure.id : figure.article));
    add_image(document, analysis, schema);
}

std::string article_term(const std::string& article, const Schema& schema) {
    return facet_term(schema, "article", article);
}

}  // namespace fovea
