#include "fovea/document.h"

#include <algorithm>
#include <set>

#include "fovea/field_table.h"
#include "fovea/figure_vectors.h"
#include "fovea/index_layout.h"
#include "query/facets.h"
#include "query/pair_terms.h"
#include "query/picture_terms.h"
#include "query/terms.h"
#include "retrieve/anchor_terms.h"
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
            for (const std::string& text : field.texts(figure, analysis)) {
                if (text.empty()) continue;
                texts.emplace_back(&field, tokenize(text));
                if (!field.is_excerpt && !field.is_recognised)
                    find_abbreviations(texts.back().second, abbreviations_);
            }
        }
        for (auto& [field, tokens] : texts) {
            const TaggedText text = tag_text(std::move(tokens), vocabularies_, abbreviations_);
            if (field->is_excerpt)
                add_excerpt(field->in(schema_), text);
            else
                add_text(field->in(schema_), text, *field);
        }
        add_panel_terms(figure, analysis);
    }

  private:
    // A panel's own text is its words and its part of the caption, or the whole caption if that has no parts.
    void add_panel_terms(const Figure& figure, const Analysis& analysis) {
        const std::vector<Panel>& panels = analysis.panels;
        const bool has_parts = panels.size() > 1 && std::ranges::any_of(panels, [](const Panel& panel) {
                                   return !panel.caption.empty();
                               });
        std::set<std::pair<std::string, std::string>> typed_texts;
        for (const Panel& panel : panels)
            typed_texts.emplace(likeliest(panel.types), has_parts ? panel.caption : figure.caption);
        for (const PrintedLine& line : printed_lines(analysis))
            typed_texts.emplace(likeliest(panels.at(line.words[0].second->panel).types), line.text);
        std::set<std::string> terms;
        for (const auto& [type, words] : typed_texts) {
            if (type.empty()) continue;
            const TaggedText text = tag_text(tokenize(words), vocabularies_, abbreviations_);
            for (const MeaningTerm& meaning : meaning_terms(text, abbreviations_, vocabularies_, schema_)) {
                if (!meaning.is_implied && !meaning.term.starts_with(schema_.supplied_concept))
                    terms.insert(panel_term(schema_, type, meaning.term));
            }
        }
        for (const std::string& term : terms) document_.add_term(term, 1);
    }

    static Xapian::termcount frequency(const Field& field, const MeaningTerm& meaning) {
        return meaning.is_implied ? (field.weight + 1) / 2 : field.weight;
    }

    void add_excerpt(const Field& field, const TaggedText& text) {
        for (const MeaningTerm& meaning : meaning_terms(text, abbreviations_, vocabularies_, schema_))
            document_.add_term(make_term(field.prefix, meaning.term), frequency(field, meaning));
    }

    void add_text(const Field& field, const TaggedText& text, const TextField& kind) {
        for (size_t i = 0; i < text.tokens.size(); ++i) {
            const Token& token = text.tokens[i];
            // Spelling data comes from the words whose frequency is above 0.
            document_.add_posting(make_term(schema_.any_field, token.word), position_ + i,
                                  kind.is_recognised ? 0 : field.weight);
            document_.add_posting(stem_term(field.prefix, token, text.is_denied(i)), position_ + i,
                                  field.weight);
        }
        for (const MeaningTerm& meaning : meaning_terms(text, abbreviations_, vocabularies_, schema_)) {
            document_.add_term(meaning.term, frequency(field, meaning));
        }
        if (kind.has_pairs) {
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
    for (const LocalFeature& anchor : analysis.features.anchors)
        document.add_boolean_term(anchor_term(schema, word_of(anchor.signs)));
    for (const auto& [slot, value] : index_format::image_values(analysis, schema)) {
        if (!value.empty()) document.add_value(slot, value);
    }
}

}  // namespace

void add_figure(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                const Vocabularies& vocabularies, const Schema& schema, Xapian::termpos first_position) {
    TextIndexer(document, vocabularies, schema, first_position).add_fields(figure, analysis);

    add_likelihood_terms(document, analysis, schema);
    add_facets(document, figure, analysis, schema);
    document.add_value(schema.id_slot, figure.id);
    document.add_value(schema.article_slot, seal(figure.article.empty() ? ' ' + figure.id : figure.article));
    add_image(document, analysis, schema);
}

std::string article_term(const std::string& article, const Schema& schema) {
    return facet_term(schema, "article", article);
}

}  // namespace fovea
