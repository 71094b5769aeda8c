#pragma once

#include "fovea/analysis.h"
#include "fovea/schema.h"
#include "fovea/vocabulary.h"

namespace fovea {

/// Whether a lexicon concept's id is one of modality_names, or of panel_type_names.
bool is_modality_name(std::string_view id);
bool is_panel_type(std::string_view id);

/// The panel type that a concept is, or else the nearest that it implies. Empty if there is none.
std::string_view panel_type_of(const Vocabulary& lexicon, ConceptNumber number);

/// Has 4 times the probability of a modality or panel type as its frequency.
std::string likelihood_term(const Schema& schema, std::string_view name);
std::map<std::string, unsigned> likelihood_terms(const Analysis& analysis, const Schema& schema);

/// The panel types that a request prefers when it names this concept.
std::vector<std::string_view> preferred_types(const Vocabulary& lexicon, ConceptNumber number);

/// A figure that has one of these filter terms looks like the concept with this id. Empty unless it is a
/// modality, a panel type or "chart".
std::vector<std::string> appearance_terms(const Schema& schema, std::string_view id);

/// The text names some narrower kind of this panel type: a Southern blot, for a gel.
std::string narrowed_term(const Schema& schema, std::string_view type);

/// A panel of this type has this stem or concept term in its own text.
std::string panel_term(const Schema& schema, std::string_view type, const std::string& term);

/// The words printed in a picture, line by line, with where each word starts in its line's text.
struct PrintedLine {
    std::string text;
    std::vector<std::pair<size_t, const Word*>> words;
};
std::vector<PrintedLine> printed_lines(const Analysis& analysis);

}  // namespace fovea
