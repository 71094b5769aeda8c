#include "storage/text_terms.h"

#include <algorithm>
#include <set>

#include "fovea/facet_table.h"
#include "fovea/field_table.h"
#include "fovea/figure_vectors.h"
#include "fovea/sub_captions.h"
#include "fovea/vector_table.h"
#include "query/facets.h"
#include "query/pair_terms.h"
#include "query/picture_terms.h"
#include "query/sides.h"
#include "query/terms.h"
#include "storage/text_profile.h"

namespace fovea {
namespace {

// No phrase reaches from one text into the next.
constexpr Xapian::termpos gap_between_texts = 1;

// Up to the end of the first sentence of more than a label such as "Figure 2."
size_t heading_length(std::span<const Token> caption) {
    constexpr size_t shortest = 3, longest = 40;
    size_t length = std::min(shortest, caption.size());
    while (length < std::min(longest, caption.size()) && caption[length].gap != Token::Gap::sentence)
        ++length;
    return length;
}

class TextIndexer {
  public:
    TextIndexer(Xapian::Document& document, const Vocabularies& vocabularies, const Schema& schema,
                Xapian::termpos first_position)
        : document_(document), vocabularies_(vocabularies), schema_(schema), position_(first_position) {}

    void add_all(const Figure& figure, const Analysis& analysis) {
        std::vector<std::pair<const TextField*, std::vector<Token>>> texts;
        for (const TextField& field : field_table()) {
            for (const std::string& text : field.texts(figure, analysis)) {
                if (text.empty()) continue;
                texts.emplace_back(&field, tokenize(text));
                if (!field.is_excerpt && !field.is_recognised)
                    find_abbreviations(texts.back().second, abbreviations_);
            }
        }
        add_listed_abbreviations(figure.abbreviations, abbreviations_);
        for (auto& [field, tokens] : texts) {
            const TaggedText text = tag_text(std::move(tokens), vocabularies_, abbreviations_);
            if (field->is_excerpt)
                add_excerpt(*field, text);
            else
                add_text(*field, text);
        }
        add_panel_terms(figure, analysis);
        add_parts(figure, analysis);
        add_appearance(figure, analysis);
        const std::optional<Vector> caption =
            text_vector(figure.caption.empty() ? figure.title + '\n' + figure.abstract : figure.caption);
        profile_.store(document_, caption, schema_);
        // Also on its own, since a search by image reads it for many more figures than the profile.
        if (caption)
            document_.add_value(schema_.vector_slot(caption_vectors),
                                seal(serialise_vectors({{{*caption}}})));
    }

  private:
    // The stems and lexicon concepts that a short text names. Panels and parts repeat their texts.
    const std::vector<std::string>& named_in(const std::string& words) {
        const auto [entry, is_new] = named_.try_emplace(words);
        if (!is_new) return entry->second;
        const TaggedText text = tag_text(tokenize(words), vocabularies_, abbreviations_);
        for (MeaningTerm& meaning : meaning_terms(text, abbreviations_, vocabularies_, schema_)) {
            if (!meaning.is_implied && !meaning.term.starts_with(schema_.supplied_concept))
                entry->second.push_back(std::move(meaning.term));
        }
        return entry->second;
    }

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
            for (const std::string& term : named_in(words)) terms.insert(panel_term(schema_, type, term));
        }
        for (const std::string& term : terms) document_.add_term(term, 1);
    }

    void add_parts(const Figure& figure, const Analysis& analysis) {
        const std::vector<SubCaption> parts = split_caption(figure.caption);
        const auto add = [&](const std::string& words, size_t part) {
            for (const std::string& term : named_in(words)) profile_.add_to_part(term, part);
        };
        for (size_t part = 0; part < parts.size(); ++part) add(parts[part].text, part);
        for (const PrintedLine& line : printed_lines(analysis)) {
            const auto part = std::ranges::find(parts, analysis.panels.at(line.words[0].second->panel).label,
                                                &SubCaption::label);
            if (part != parts.end()) add(line.text, part - parts.begin());
        }
    }

    void add_appearance(const Figure& figure, const Analysis& analysis) {
        for (const auto& [term, frequency] : likelihood_terms(analysis, schema_)) add_other(term, frequency);
        for (const char* name : {"modality", "figure_type", "has_image"}) {
            for (const std::string& value : facet_named(name)->values(figure, analysis))
                profile_.add(facet_term(schema_, name, value), other_place, 1);
        }
    }

    void add_other(const std::string& term, unsigned frequency) {
        document_.add_term(term, frequency);
        profile_.add(term, other_place, frequency);
    }

    static Xapian::termcount frequency(const Field& field, const MeaningTerm& meaning) {
        return meaning.is_implied ? (field.weight + 1) / 2 : field.weight;
    }

    void add_excerpt(const TextField& kind, const TaggedText& text) {
        const Field field = kind.in(schema_);
        for (const MeaningTerm& meaning : meaning_terms(text, abbreviations_, vocabularies_, schema_))
            add_other(make_term(field.prefix, meaning.term), frequency(field, meaning));
    }

    void add_words(const TextField& kind, const TaggedText& text) {
        const Field field = kind.in(schema_);
        for (size_t i = 0; i < text.tokens.size(); ++i) {
            const Token& token = text.tokens[i];
            // Spelling data comes from the words whose frequency is above 0.
            document_.add_posting(make_term(schema_.any_field, token.word), position_ + i,
                                  kind.is_recognised ? 0 : field.weight);
            document_.add_posting(stem_term(field.prefix, token, text.is_denied(i)), position_ + i,
                                  field.weight);
        }
        for (const MeaningTerm& name : name_terms(text, field.prefix)) document_.add_boolean_term(name.term);
        position_ += text.tokens.size() + gap_between_texts;
    }

    void add_text(const TextField& kind, const TaggedText& text) {
        add_words(kind, text);
        const auto place = static_cast<Place>(&kind - field_table().data());
        const bool is_caption = kind.weight == &TextWeights::caption;
        const size_t heading = is_caption ? heading_length(text.tokens) : 0;
        for (size_t i = 0; i < text.tokens.size(); ++i) {
            // What is denied is near nothing.
            const std::optional<WordId> word = text.is_denied(i) || is_stop_word(text.tokens[i].word)
                                                   ? std::nullopt
                                                   : find_word(text.tokens[i]);
            profile_.add_word(word, place);
            if (i < heading) profile_.add_word(word, heading_place);
        }

        const std::vector<MeaningTerm> meanings = meaning_terms(text, abbreviations_, vocabularies_, schema_);
        const Field field = kind.in(schema_);
        for (const MeaningTerm& meaning : meanings) {
            document_.add_term(meaning.term, frequency(field, meaning));
            profile_.add(meaning.term, place, meaning.is_implied ? 1 : 2);
            if (meaning.first < heading)
                profile_.add(meaning.term, heading_place, meaning.is_implied ? 1 : 2);
        }
        if (!kind.has_pairs) return;
        for (const std::string& term : pair_terms(text, vocabularies_.lexicon, schema_))
            document_.add_term(term, 1);
        for (const std::string& term : sided_terms(text.tokens, meanings, schema_)) add_other(term, 1);
        for (const ConceptSpan& span : text.lexicon) {
            const std::string_view type = panel_type_of(vocabularies_.lexicon, span.number);
            if (!type.empty() && !is_modality_name(type) && type != vocabularies_.lexicon.id(span.number))
                add_other(narrowed_term(schema_, type), 1);
        }
    }

    Xapian::Document& document_;
    const Vocabularies& vocabularies_;
    const Schema& schema_;
    Xapian::termpos position_;
    Abbreviations abbreviations_;
    std::map<std::string, std::vector<std::string>> named_;
    TextProfileWriter profile_;
};

}  // namespace

void add_text_terms(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                    const Vocabularies& vocabularies, const Schema& schema, Xapian::termpos first_position) {
    TextIndexer(document, vocabularies, schema, first_position).add_all(figure, analysis);
}

}  // namespace fovea
