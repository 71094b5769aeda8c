#include "query/picture_terms.h"

#include <algorithm>
#include <cmath>

#include "query/facets.h"
#include "query/pair_terms.h"
#include "query/terms.h"

namespace fovea {
namespace {

std::vector<std::string_view> types_within(std::string_view id) {
    const auto from_to = [](std::string_view first, std::string_view last) {
        return std::vector(std::ranges::find(panel_type_names, first),
                           std::ranges::find(panel_type_names, last) + 1);
    };
    if (id == "chart") return from_to("bar_chart", "pie_chart");
    if (id == "photomicrograph") return from_to("light_micrograph", "electron_micrograph");
    return {};
}

}  // namespace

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
std::map<std::string, unsigned> likelihood_terms(const Analysis& analysis, const Schema& schema) {
    std::map<std::string_view, float> largest;
    const auto take = [&](const std::vector<LabelProbability>& labels) {
        for (const auto& [name, probability] : labels) largest[name] = std::max(largest[name], probability);
    };
    take(analysis.modality);
    for (const Panel& panel : analysis.panels) take(panel.types);
    std::map<std::string, unsigned> terms;
    for (const auto& [name, probability] : largest) {
        if (const long frequency = std::lround(probability * 4); frequency > 0)
            terms[likelihood_term(schema, name)] = frequency;
    }
    return terms;
}

std::vector<std::string_view> preferred_types(const Vocabulary& lexicon, ConceptNumber number) {
    const std::string_view id = lexicon.id(number);
    // Of all that count as diagrams, people mean these by the word.
    if (id == "diagram") return {"schematic", "flowchart"};
    const std::string_view type = panel_type_of(lexicon, number);
    return type.empty() ? types_within(id) : std::vector{type};
}

std::vector<std::string> appearance_terms(const Schema& schema, std::string_view id) {
    std::vector<std::string> terms;
    if (is_modality_name(id)) terms.push_back(facet_term(schema, "modality", id));
    if (is_panel_type(id)) terms.push_back(facet_term(schema, "figure_type", id));
    for (const std::string_view type : types_within(id))
        terms.push_back(facet_term(schema, "figure_type", type));
    return terms;
}

std::string narrowed_term(const Schema& schema, std::string_view type) {
    return likelihood_term(schema, '<' + std::string(type));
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
