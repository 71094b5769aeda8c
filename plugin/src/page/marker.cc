#include "page/marker.h"

#include "query/terms.h"

namespace fovea {

Marks Marker::mark(std::string_view text) const {
    Marks marks{tokenize(text)};
    marks.is_marked.resize(marks.tokens.size());
    if (terms_.empty()) return marks;
    Abbreviations abbreviations;
    find_abbreviations(marks.tokens, abbreviations);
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
