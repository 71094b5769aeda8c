#include "fovea/facet_table.h"

#include <algorithm>
#include <set>

#include "fovea/search_request.h"

namespace fovea {
namespace {

using Values = Facet::Values;
using enum Facet::Kind;

constexpr std::array<std::string_view, 2> yes_or_no{"yes", "no"};

constexpr auto licenses =
    std::to_array<std::string_view>({"CC BY", "CC BY-SA", "CC BY-ND", "CC BY-NC", "CC BY-NC-SA",
                                     "CC BY-NC-ND", "CC0", "public domain", "other"});
constexpr auto utilities =
    std::to_array<std::string_view>({"diagnosis", "instruction", "outcome", "procedure", "research"});
// Those that JATS suggests, and those that PubMed Central adds.
constexpr auto article_types = std::to_array<std::string_view>({"abstract",
                                                                "addendum",
                                                                "announcement",
                                                                "article-commentary",
                                                                "book-review",
                                                                "books-received",
                                                                "brief-report",
                                                                "calendar",
                                                                "case-report",
                                                                "collection",
                                                                "correction",
                                                                "data-paper",
                                                                "discussion",
                                                                "dissertation",
                                                                "editorial",
                                                                "expression-of-concern",
                                                                "in-brief",
                                                                "introduction",
                                                                "letter",
                                                                "meeting-report",
                                                                "methods-article",
                                                                "news",
                                                                "obituary",
                                                                "oration",
                                                                "other",
                                                                "partial-retraction",
                                                                "preprint",
                                                                "product-review",
                                                                "rapid-communication",
                                                                "reply",
                                                                "reprint",
                                                                "research-article",
                                                                "retraction",
                                                                "review-article",
                                                                "systematic-review",
                                                                "translation"});

template <std::string Figure::*member>
Values of_record(const Figure& figure, const Analysis&) {
    return {figure.*member};
}

template <std::vector<LabelProbability> Analysis::*member>
Values likeliest_of(const Figure&, const Analysis& analysis) {
    return {likeliest(analysis.*member)};
}

Values panel_types(const Figure&, const Analysis& analysis) {
    std::set<std::string> types;
    for (const Panel& panel : analysis.panels) types.insert(likeliest(panel.types));
    return {types.begin(), types.end()};
}

Values answer(bool is_yes) {
    return {is_yes ? "yes" : "no"};
}

constexpr auto facets = std::to_array<Facet>({
    {.name = "modality",
     .label = "Modality",
     .values = likeliest_of<&Analysis::modality>,
     .choices = modality_names,
     .values_are_names = true},
    {.name = "figure_type",
     .label = "Figure type",
     .values = panel_types,
     .choices = panel_type_names,
     .values_are_names = true},
    {.name = "has_image",
     .label = "Image",
     .values = [](const Figure&, const Analysis& a) { return answer(a.has_image()); },
     .choices = yes_or_no,
     .yes = "Has an image",
     .no = "No image"},
    {.name = "pointer",
     .label = "Pointer",
     .values = [](const Figure&, const Analysis& a) { return answer(!a.pointers.empty()); },
     .choices = yes_or_no,
     .yes = "Has a pointer",
     .no = "No pointer"},
    {.name = "utility",
     .label = "Utility",
     .values = likeliest_of<&Analysis::utility>,
     .values_are_names = true,
     .usual_values = utilities},
    {.name = "year",
     .label = "Year",
     .values = [](const Figure& f, const Analysis&) { return Values{f.date.substr(0, 4)}; },
     .kind = year},
    {.name = "journal", .label = "Journal", .values = of_record<&Figure::journal>},
    {.name = "article_type",
     .label = "Article type",
     .values = of_record<&Figure::article_type>,
     .alias = "type",
     .values_are_names = true,
     .usual_values = article_types},
    {.name = "license",
     .label = "Licence",
     .values = of_record<&Figure::license>,
     .alias = "licence",
     .usual_values = licenses},
    {.name = "article",
     .label = "Article",
     .values = of_record<&Figure::article>,
     .alias = "pmcid",
     .kind = id,
     .is_counted = false},
    {.name = "author",
     .label = "Author",
     .values = [](const Figure& f, const Analysis&) { return f.authors; },
     .kind = name,
     .is_counted = false},
    {.name = "doi", .label = "DOI", .values = of_record<&Figure::doi>, .kind = doi, .is_counted = false},
    {.name = "pmid", .label = "PMID", .values = of_record<&Figure::pmid>, .kind = id, .is_counted = false},
    {.name = "retracted",
     .label = "Retracted",
     .values = [](const Figure& f, const Analysis&) { return answer(f.retracted); },
     .choices = yes_or_no,
     .is_counted = false,
     .hides = "yes",
     .yes = "Retracted",
     .no = "Not retracted"},
});

constexpr auto counted_names = [] {
    std::array<std::string_view, std::ranges::count(facets, true, &Facet::is_counted)> names;
    auto next = names.begin();
    for (const Facet& facet : facets) {
        if (facet.is_counted) *next++ = facet.name;
    }
    return names;
}();

}  // namespace

constinit const std::span<const std::string_view> facet_names = counted_names;

std::span<const Facet> facet_table() {
    return facets;
}

const Facet* facet_named(std::string_view name) {
    const auto* found = std::ranges::find_if(
        facets, [&](const Facet& facet) { return facet.name == name || facet.alias == name; });
    return name.empty() || found == facets.end() ? nullptr : found;
}

std::string filter_names() {
    std::string names;
    for (const Facet& facet : facets) names.append(names.empty() ? "" : ", ").append(facet.name);
    return names;
}

}  // namespace fovea
