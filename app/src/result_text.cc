#include "result_text.h"

#include <fmt/format.h>
#include <unistd.h>

#include "terminal.h"

namespace fovea::app {
namespace {

std::string highlighted(const Snippet& snippet) {
    const bool is_terminal = isatty(STDOUT_FILENO) != 0;
    const std::string_view text = snippet.text;
    std::string line;
    size_t done = 0;
    for (const auto& [begin, end] : snippet.highlights) {
        line += printable(text.substr(done, begin - done)) + (is_terminal ? "\033[1m" : "[");
        line += printable(text.substr(begin, end - begin)) + (is_terminal ? "\033[0m" : "]");
        done = end;
    }
    return line + printable(text.substr(done));
}

std::string listed(const std::vector<std::string>& items) {
    return printable(fmt::to_string(fmt::join(items, "; ")));
}

void print_hit(const Hit& hit, size_t rank, bool explain) {
    fmt::print("{:3}. {}  {:.3f}  {}", rank, printable(hit.id), hit.score, hit.modality);
    if (hit.figure.retracted) fmt::print("  RETRACTED");
    if (hit.by_meaning) fmt::print("  found by meaning");
    if (hit.figure.page > 0) fmt::print("  page {}", hit.figure.page);
    if (!hit.panel_type.empty())
        fmt::print("  panel {}({})", hit.panel_label.empty() ? "" : printable(hit.panel_label) + ' ',
                   hit.panel_type);
    if (hit.region)
        fmt::print("  {} region {}", hit.region_is_pointed ? "pointed" : "guessed", box_text(*hit.region));
    if (const auto& source = hit.source) {
        fmt::print("  SOURCE: {} is {} of example {}{}", box_text(source->in_figure),
                   box_text(source->in_example), source->example + 1,
                   source->is_mirrored ? ", mirrored" : "");
    }
    if (!hit.same_article.empty())
        fmt::print("  and {} more in {}", hit.same_article.size(), printable(hit.figure.article));
    fmt::print("\n");
    const std::string field = hit.snippet.field == "caption" ? "" : hit.snippet.field + ": ";
    if (!hit.snippet.text.empty()) fmt::print("     {}{}\n", field, highlighted(hit.snippet));
    if (!hit.lacks.empty()) fmt::print("     lacks: {}\n", listed(hit.lacks));
    if (!explain) return;
    fmt::print("   ");
    for (const auto& [name, part] : hit.parts.named()) {
        if (part) fmt::print("  {} {:.3f}", name, *part);
    }
    fmt::print("\n");
}

}  // namespace

std::string box_text(const Box& box) {
    return fmt::format("{:.0f},{:.0f},{:.0f},{:.0f}", box.x0, box.y0, box.x1, box.y1);
}

void print_result(const SearchResult& result, unsigned offset, bool explain) {
    for (const auto& [text, role, meanings, denied, excluded] :
         explain ? result.understood : std::vector<Reading>()) {
        fmt::print("{}\n", printable(fmt::format("{:24} {}{}{}{}{}", text, excluded ? "excluded " : "",
                                                 denied ? "denied " : "", role, meanings.empty() ? "" : ": ",
                                                 fmt::join(meanings, "; "))));
    }
    if (result.suggestion != result.corrected) fmt::print("Did you mean: {}\n", printable(result.suggestion));
    if (!result.corrected.empty())
        fmt::print("No hits as typed. Showing those for: {}\n", printable(result.corrected));
    for (const std::string& note : result.notes) fmt::print("Note: {}\n", printable(note));
    if (!result.unmatched.empty()) fmt::print("No figure has: {}\n", listed(result.unmatched));
    if (!result.described_as.empty())
        fmt::print("Similar figures are described as: {}\n", fmt::join(result.described_as, ", "));
    const unsigned full = result.full_matches.value_or(result.total);
    fmt::print("{}{} {}{}\n", result.total_is_exact ? "" : "About ", result.total,
               result.total == 1 ? "hit" : "hits",
               full < result.total ? fmt::format(", {} with everything asked for", full) : "");
    for (size_t i = 0; i < result.hits.size(); ++i) print_hit(result.hits[i], offset + i + 1, explain);
    for (const auto& [name, counts] : result.facets) {
        if (counts.empty()) continue;
        fmt::print("{}:", name);
        for (size_t i = 0; i < std::min<size_t>(counts.size(), 10); ++i) {
            fmt::print("{} {} ({})", i == 0 ? "" : ",", printable(counts[i].value), counts[i].count);
        }
        fmt::print("\n");
    }
}

}  // namespace fovea::app
