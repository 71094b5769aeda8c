#include "facets.h"

#include <fmt/format.h>

#include <algorithm>

#include "fovea/bytes.h"
#include "fovea/plain_text.h"
#include "terms.h"

namespace fovea {
namespace {

// "CC BY" and "cc-by" are one value.
std::string folded(std::string_view value) {
    std::string words;
    for (const Token& token : tokenize(value)) words += (words.empty() ? "" : "-") + token.word;
    return words;
}

bool is_year(std::string_view text) {
    return text.size() == 4 && is_number(text);
}

Xapian::Query years_query(const Xapian::Database& database, const Schema& schema, const std::string& range) {
    const size_t dots = range.find("..");
    std::string first = range.substr(0, dots);
    std::string last = dots == std::string::npos ? first : range.substr(dots + 2);
    if (first.empty() && !last.empty()) first = "0000";
    if (last.empty() && !first.empty()) last = "9999";
    if (!is_year(first) || !is_year(last) || last < first) {
        throw RequestError(fmt::format("year '{}' is not like 2020, 2015..2020, 2015.. or ..2020", range));
    }
    const std::string prefix = facet_term(schema, "year", "");
    std::vector<std::string> years;
    std::copy_if(database.allterms_begin(prefix), database.allterms_end(prefix), std::back_inserter(years),
                 [&](const std::string& term) { return term >= prefix + first && term <= prefix + last; });
    return {Xapian::Query::OP_OR, years.begin(), years.end()};
}

}  // namespace

void add_facets(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                const Schema& schema) {
    const std::string year = figure.date.substr(0, 4);
    const std::array<std::string, facet_names.size()> values{likeliest(analysis.modality),
                                                             likeliest(analysis.utility),
                                                             is_year(year) ? year : "",
                                                             figure.journal,
                                                             figure.license,
                                                             figure.article_type,
                                                             analysis.pointers.empty() ? "no" : "yes",
                                                             analysis.has_image() ? "yes" : "no"};
    ByteWriter packed;
    for (size_t i = 0; i < values.size(); ++i) {
        packed.text(values[i]);
        if (!values[i].empty()) document.add_boolean_term(facet_term(schema, facet_names[i], values[i]));
    }
    document.add_value(schema.facets_slot, seal(packed.bytes));
    if (!figure.article.empty()) document.add_boolean_term(facet_term(schema, "article", figure.article));
}

std::string facet_term(const Schema& schema, std::string_view name, std::string_view value) {
    return make_term(schema.facet + std::string(name) + ':',
                     name == "article" ? std::string(value) : folded(value));
}

std::string has_image_term(const Schema& schema) {
    return facet_term(schema, "has_image", "yes");
}

bool is_filter_name(std::string_view name) {
    return name == "article" || std::ranges::find(facet_names, name) != facet_names.end();
}

Xapian::Query filter_query(const Xapian::Database& database, const Schema& schema, const std::string& name,
                           const std::string& value) {
    if (!is_filter_name(name)) {
        throw RequestError(
            fmt::format("unknown filter '{}': use {} or article", name, fmt::join(facet_names, ", ")));
    }
    if (name == "year") return 0.0 * years_query(database, schema, value);
    const std::string term = facet_term(schema, name, value);
    if (name == "modality") {
        if (std::ranges::find(modality_names, folded(value)) == modality_names.end()) {
            throw RequestError(
                fmt::format("unknown modality '{}': use {}", value, fmt::join(modality_names, ", ")));
        }
    } else if (name == "pointer" || name == "has_image") {
        if (folded(value) != "yes" && folded(value) != "no") {
            throw RequestError(fmt::format("{} is yes or no, not '{}'", name, value));
        }
    } else if (!database.term_exists(term)) {
        throw RequestError(fmt::format("no figure has the {} '{}'", name, value));
    }
    return 0.0 * Xapian::Query(term);
}

std::map<std::string, std::vector<FacetCount>> count_facets(const Xapian::ValueCountMatchSpy& spy) {
    std::array<std::map<std::string, unsigned>, facet_names.size()> counts;
    for (auto packed = spy.values_begin(); packed != spy.values_end(); ++packed) {
        const std::string bytes = unseal(*packed);
        ByteReader in(bytes);
        for (auto& facet : counts) facet[std::string(in.text())] += packed.get_termfreq();
    }
    std::map<std::string, std::vector<FacetCount>> facets;
    for (size_t i = 0; i < counts.size(); ++i) {
        std::vector<FacetCount>& values = facets[std::string(facet_names[i])];
        // Spellings that one filter matches are counted together.
        std::map<std::string, size_t> places;
        for (const auto& [value, count] : counts[i]) {
            if (value.empty()) continue;
            const auto [place, is_new] = places.try_emplace(folded(value), values.size());
            if (is_new) values.push_back({value});
            values[place->second].count += count;
        }
        std::ranges::stable_sort(values, std::greater(), &FacetCount::count);
    }
    return facets;
}

}  // namespace fovea
