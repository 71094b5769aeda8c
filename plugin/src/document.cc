#include "fovea/document.h"

#include <cmath>
#include <set>

#include "facets.h"
#include "fovea/bytes.h"
#include "fovea/region_list.h"
#include "fovea/signature_table.h"
#include "fovea/sketch.h"
#include "pair_terms.h"
#include "picture_list.h"
#include "terms.h"
#include "visual_terms.h"

namespace fovea {
namespace {

// No phrase reaches from one text into the next.
constexpr Xapian::termpos gap_between_texts = 1;

class TextIndexer {
  public:
    TextIndexer(Xapian::Document& document, const Vocabularies& vocabularies, const Schema& schema,
                Xapian::termpos first_position)
        : document_(document), vocabularies_(vocabularies), schema_(schema), position_(first_position) {}

    void add_fields(const Figure& figure) {
        std::vector<std::pair<const Field*, std::vector<Token>>> texts;
        for (const FieldAccess& access : text_fields) {
            for (const std::string& text : access.texts(figure)) {
                if (text.empty()) continue;
                texts.emplace_back(&(schema_.*access.field), tokenize(text));
                find_abbreviations(texts.back().second, abbreviations_);
            }
        }
        for (auto& [field, tokens] : texts)
            add_text(*field, tag_text(std::move(tokens), vocabularies_, abbreviations_));
    }

    void add_pointed(const std::string& phrase) {
        const TaggedText text = tag_text(tokenize(phrase), vocabularies_, abbreviations_);
        for (const MeaningTerm& meaning : meaning_terms(text, abbreviations_, vocabularies_, schema_)) {
            document_.add_term(make_term(schema_.pointed, meaning.term), meaning.is_implied ? 1 : 2);
        }
    }

  private:
    void add_text(const Field& field, const TaggedText& text) {
        for (size_t i = 0; i < text.tokens.size(); ++i) {
            const Token& token = text.tokens[i];
            document_.add_posting(make_term(schema_.any_field, token.word), position_ + i, field.weight);
            document_.add_posting(stem_term(field.prefix, token, text.is_denied(i)), position_ + i,
                                  field.weight);
        }
        for (const MeaningTerm& meaning : meaning_terms(text, abbreviations_, vocabularies_, schema_)) {
            document_.add_term(meaning.term, meaning.is_implied ? (field.weight + 1) / 2 : field.weight);
        }
        // An abstract is long, says little about one figure, and would double the terms.
        if (&field != &schema_.abstract) {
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
    const std::string signatures = serialise_signatures(analysis);
    const SignatureTable table(signatures);
    add_visual_terms(document, table, schema);
    document.add_value(schema.shortlist_slot, seal(serialise_sketch(table)));
    document.add_value(schema.signatures_slot, seal(signatures));
    document.add_value(schema.pictures_slot, seal(serialise_pictures(analysis)));
    std::vector<Region> pointed;
    for (const Pointer& pointer : analysis.pointers) pointed.push_back(pointer.roi);
    if (!pointed.empty()) document.add_value(schema.pointers_slot, seal(serialise_regions(pointed)));
}

}  // namespace

void add_figure(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                const Vocabularies& vocabularies, const Schema& schema, Xapian::termpos first_position) {
    TextIndexer text(document, vocabularies, schema, first_position);
    text.add_fields(figure);
    std::set<std::string> phrases;
    for (const Pointer& pointer : analysis.pointers) phrases.insert(pointer.phrase);
    for (const std::string& phrase : phrases) text.add_pointed(phrase);

    for (const auto& [modality, probability] : analysis.modality) {
        const long frequency = std::lround(probability * 4);
        if (frequency > 0) document.add_term(make_term(schema.likelihood, modality), frequency);
    }
    add_facets(document, figure, analysis, schema);
    document.add_value(schema.id_slot, figure.id);
    document.add_value(schema.article_slot, seal(figure.article.empty() ? ' ' + figure.id : figure.article));
    if (analysis.has_image()) add_image(document, analysis, schema);
}

std::string article_term(const std::string& article, const Schema& schema) {
    return facet_term(schema, "article", article);
}

}  // namespace fovea
