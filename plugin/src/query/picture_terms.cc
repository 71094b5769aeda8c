#include "query/picture_terms.h"

#include <algorithm>
#include <cmath>

#include "query/pair_terms.h"
#include "query/terms.h"

namespace fovea {

bool is_modality_name(std::string_view id) {
    return std::ranges::find(modality_names, id) != modality_names.end();
}

bool is_panel_type(std::string_view id) {
    return std::ranges::find(panel_type_names, id) != panel_type_names.end();
}

std::string_view panel_type_of(const Vocabulary& lexicon, ConceptNumber number) {
    std::vector<ConceptNumber> kinds = lexicon.implied_by(number);
    kinds.insert(kinds.begin(), number);
    const auto type =
        std::ranges::find_if(kinds, [&](ConceptNumber kind) { return is_panel_type(lexicon.id(kind)); });
    return type == kinds.end() ? "" : lexicon.id(*type);
}

std::string likelihood_term(const Schema& schema, std::string_view name) {
    return make_term(schema.likelihood, name);
}

// A name that is both a modality and a type, such as "ct", gets the largest of the figure's and its panels'.
void add_likelihood_terms(Xapian::Document& document, const Analysis& analysis, const Schema& schema) {
    std::map<std::string_view, float> largest;
    const auto take = [&](const std::vector<LabelProbability>& labels) {
        for (const auto& [name, probability] : labels) largest[name] = std::max(largest[name], probability);
    };
    take(analysis.modality);
    for (const Panel& panel : analysis.panels) take(panel.types);
    for (const auto& [name, probability] : largest) {
        if (const long frequency = std::lround(probability * 4); frequency > 0)
            document.add_term(likelihood_term(schema, name), frequency);
    }
}

std::string panel_term(const Schema& schema, std::string_view type, const std::string& term) {
    return pair_term(schema, likelihood_term(schema, type), term);
}

std::vector<PrintedLine> printed_lines(const Analysis& analysis) {
    std::vector<PrintedLine> lines;
    for (const Word& word : analysis.words) {
        if (lines.empty() || lines.back().words.back().second->line != word.line)
            lines.emplace_back();
        else
            lines.back().text += ' ';
        lines.back().words.emplace_back(lines.back().text.size(), &word);
        lines.back().text += word.text;
    }
    return lines;
}

}  // namespace fovea
