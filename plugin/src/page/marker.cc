#include "page/marker.h"

#include "query/terms.h"

namespace fovea {

Marker::Marker(const TextQuery& query, const Vocabularies& vocabularies, const Schema& schema,
               const Figure& figure)
    : terms_(query.marked_terms), vocabularies_(vocabularies), schema_(schema) {
    if (has_terms()) add_listed_abbreviations(figure.abbreviations, listed_);
}

Marks Marker::mark(std::string_view text) const {
    Marks marks{tokenize(text)};
    marks.is_marked.resize(marks.tokens.size());
    if (terms_.empty()) return marks;
    Abbreviations own;
    find_abbreviations(marks.tokens, own);
    if (!own.empty()) own.insert(listed_.begin(), listed_.end());
    const Abbreviations& abbreviations = own.empty() ? listed_ : own;
    TaggedText tagged = tag_text(std::move(marks.tokens), vocabularies_, abbreviations);
    for (const MeaningTerm& meaning : meaning_terms(tagged, abbreviations, vocabularies_, schema_)) {
        if (!terms_.contains(meaning.term)) continue;
        std::fill(marks.is_marked.begin() + meaning.first, marks.is_marked.begin() + meaning.last, true);
        marks.terms.insert(meaning.term);
    }
    marks.tokens = std::move(tagged.tokens);
    return marks;
}

}  // namespace fovea
