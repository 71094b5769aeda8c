#include "page/hit_details.h"

#include <algorithm>

#include "fovea/field_table.h"
#include "page/picture_details.h"

namespace fovea {
namespace {

constexpr size_t snippet_tokens = 48, lead_in_tokens = 8;

// The first token of the earliest window with the most marks.
size_t best_window(const Marks& marks) {
    size_t best = 0;
    int most = 0;
    int inside = 0;
    for (size_t last = 0; last < marks.tokens.size(); ++last) {
        inside += marks.is_marked[last] ? 1 : 0;
        if (last >= snippet_tokens) inside -= marks.is_marked[last - snippet_tokens] ? 1 : 0;
        if (inside <= most) continue;
        most = inside;
        best = last < snippet_tokens ? 0 : last + 1 - snippet_tokens;
    }
    if (best == 0) return 0;
    size_t first_mark = best;
    while (!marks.is_marked[first_mark]) ++first_mark;
    return std::min(std::max(best + lead_in_tokens, first_mark) - lead_in_tokens,
                    marks.tokens.size() - snippet_tokens);
}

Snippet cut_snippet(std::string_view field, std::string_view text, const Marks& marks) {
    constexpr std::string_view ellipsis = "…";
    const size_t first = best_window(marks);
    const size_t last = std::min(marks.tokens.size(), first + snippet_tokens);
    const size_t begin = first == 0 ? 0 : marks.tokens[first].begin;
    const size_t end = last == marks.tokens.size() ? text.size() : marks.tokens[last - 1].end;
    Snippet snippet{std::string(field), first == 0 ? "" : std::string(ellipsis)};
    const auto shift = static_cast<std::uint32_t>(snippet.text.size() - begin);
    snippet.text += text.substr(begin, end - begin);
    if (end < text.size()) snippet.text += ellipsis;
    for (size_t i = first; i < last; ++i) {
        if (!marks.is_marked[i]) continue;
        const Token& token = marks.tokens[i];
        if (i == first || !marks.is_marked[i - 1] || token.gap > Token::Gap::space)
            snippet.highlights.push_back({token.begin + shift});
        snippet.highlights.back().end = token.end + shift;
    }
    return snippet;
}

Snippet find_snippet(const StoredFigure& stored, const Marker& marker, bool has_words) {
    Snippet unmarked{"caption"};
    for (const TextField& field : field_table()) {
        if (field.is_excerpt) continue;
        for (const std::string& text : field.texts(stored.figure, stored.analysis)) {
            if (text.empty()) continue;
            const Marks marks = marker.mark(text);
            if (marks.count() > 0 || !has_words) return cut_snippet(field.name, text, marks);
            if (unmarked.text.empty()) unmarked = cut_snippet(field.name, text, marks);
        }
    }
    return unmarked;
}

}  // namespace

void add_details(Hit& hit, StoredFigure stored, const TextQuery& query, const Vocabularies& vocabularies,
                 const Schema& schema) {
    const Analysis& analysis = stored.analysis;
    const Marker marker(query, vocabularies, schema, stored.figure);
    hit.snippet = find_snippet(stored, marker, !query.marked_terms.empty());
    add_picture_details(hit, stored, query, marker);
    hit.figure = std::move(stored.figure);
    hit.modality = likeliest(analysis.modality);
    hit.utility = likeliest(analysis.utility);
    hit.has_pointer = !analysis.pointers.empty();
    hit.width = analysis.width;
    hit.height = analysis.height;
    if (hit.region) return;
    size_t most = 0;
    for (const Pointer& pointer : analysis.pointers) {
        if (const size_t count = marker.mark(pointer.phrase).count(); count > most) {
            most = count;
            hit.region = pointer.roi.box;
            hit.region_is_pointed = true;
        }
    }
}

std::string Snippet::html() const {
    std::string html;
    auto highlight = highlights.begin();
    for (size_t i = 0; i < text.size(); ++i) {
        if (highlight != highlights.end() && highlight->begin == i) html += "<mark>";
        constexpr std::string_view special = "&<>\"'";
        constexpr std::array entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
        if (const size_t found = special.find(text[i]); found != std::string_view::npos) {
            html += entities[found];
        } else {
            html += text[i];
        }
        if (highlight != highlights.end() && highlight->end == i + 1) {
            html += "</mark>";
            ++highlight;
        }
    }
    return html;
}

}  // namespace fovea
