#include "page/picture_details.h"

#include "query/picture_terms.h"

namespace fovea {
namespace {

using Terms = std::set<std::string>;

// Also adds the terms that matched to each panel's.
void add_matching_words(Hit& hit, const Analysis& analysis, const Marker& marker,
                        std::vector<Terms>& by_panel) {
    for (const PrintedLine& line : printed_lines(analysis)) {
        const Marks marks = marker.mark(line.text);
        if (marks.terms.empty()) continue;
        by_panel.at(line.words[0].second->panel).insert(marks.terms.begin(), marks.terms.end());
        for (const auto& [start, word] : line.words) {
            for (size_t i = 0; i < marks.tokens.size(); ++i) {
                const size_t begin = marks.tokens[i].begin;
                if (!marks.is_marked[i] || begin < start || begin >= start + word->text.size()) continue;
                hit.words.push_back({word->text, word->box});
                break;
            }
        }
    }
}

}  // namespace

// A panel scores 1 for each of the query's terms in its sub-caption or its words, a half for each that only
// the sentences citing it have, twice its probability of being of a type that the query names, and 1 if its
// picture is the closest to the examples.
void add_picture_details(Hit& hit, const StoredFigure& stored, const TextQuery& query, const Marker& marker) {
    const std::vector<Panel>& panels = stored.analysis.panels;
    std::vector<Terms> own(panels.size());
    if (marker.has_terms()) add_matching_words(hit, stored.analysis, marker, own);
    if (panels.size() < 2) return;

    std::map<std::string_view, Terms> known;  // Panels often share a sub-caption or a sentence.
    const auto terms_of = [&](std::string_view text) -> const Terms& {
        const auto [entry, is_new] = known.try_emplace(text);
        if (is_new && marker.has_terms()) entry->second = marker.mark(text).terms;
        return entry->second;
    };
    const Panel* best = nullptr;
    float best_score = 0;
    for (size_t i = 0; i < panels.size(); ++i) {
        const Panel& panel = panels[i];
        const Terms& captioned = terms_of(panel.caption);
        own[i].insert(captioned.begin(), captioned.end());
        Terms all = own[i];
        for (const unsigned mention : panel.mentions) {
            if (mention >= stored.figure.mentions.size()) continue;
            const Terms& cited = terms_of(stored.figure.mentions[mention]);
            all.insert(cited.begin(), cited.end());
        }
        float score =
            static_cast<float>(own[i].size() + all.size()) / 2 + (hit.panel == panel.box ? 1.F : 0.F);
        for (const auto& [type, probability] : panel.types)
            score += query.panel_types.contains(type) ? 2 * probability : 0;
        if (score <= best_score) continue;
        best = &panel;
        best_score = score;
    }
    if (best_score < 0.5F) return;
    hit.panel = best->box;
    hit.panel_label = best->label;
    hit.panel_type = likeliest(best->types);
}

}  // namespace fovea
