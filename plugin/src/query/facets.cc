#include "query/facets.h"

#include <fmt/format.h>

#include <algorithm>

#include "fovea/bytes.h"
#include "fovea/plain_text.h"
#include "query/terms.h"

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

Xapian::Query years_query(const Xapian::Database& database, const Schema& schema, std::string_view name,
                          const std::string& range) {
    const size_t dots = range.find("..");
    std::string first = range.substr(0, dots);
    std::string last = dots == std::string::npos ? first : range.substr(dots + 2);
    if (first.empty() && !last.empty()) first = "0000";
    if (last.empty() && !first.empty()) last = "9999";
    if (!is_year(first) || !is_year(last) || last < first) {
        throw RequestError(
            fmt::format("{} '{}' is not like 2020, 2015..2020, 2015.. or ..2020", name, range));
    }
    const std::string prefix = facet_term(schema, name, "");
    std::vector<std::string> years;
    std::copy_if(database.allterms_begin(prefix), database.allterms_end(prefix), std::back_inserter(years),
                 [&](const std::string& term) { return term >= prefix + first && term <= prefix + last; });
    return {Xapian::Query::OP_OR, years.begin(), years.end()};
}

}  // namespace

void add_facets(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                const Schema& schema) {
    ByteWriter packed;
    for (const Facet& facet : facet_table()) {
        for (const std::string& value : facet.values(figure, analysis)) {
            if (value.empty() || (facet.kind == Facet::Kind::year && !is_year(value))) continue;
            document.add_boolean_term(facet_term(schema, facet.name, value));
            if (!facet.is_counted) continue;
            packed.text(facet.name);
            packed.text(value);
        }
    }
    document.add_value(schema.facets_slot, seal(packed.bytes));
}

std::string facet_term(const Schema& schema, std::string_view name, std::string_view value) {
    return make_term(schema.facet + std::string(name) + ':',
                     facet_named(name)->kind == Facet::Kind::id ? std::string(value) : folded(value));
}

std::string has_image_term(const Schema& schema) {
    return facet_term(schema, "has_image", "yes");
}

Xapian::Query filter_query(const Xapian::Database& database, const Schema& schema, const std::string& name,
                           const std::string& value) {
    const Facet* facet = facet_named(name);
    if (facet == nullptr)
        throw RequestError(fmt::format("unknown filter '{}': use {}", name, filter_names()));
    if (facet->kind == Facet::Kind::year) return 0.0 * years_query(database, schema, facet->name, value);
    const std::string term = facet_term(schema, facet->name, value);
    if (facet->choices.empty()) {
        if (!database.term_exists(term))
            throw RequestError(fmt::format("no figure has the {} '{}'", facet->name, value));
    } else if (std::ranges::none_of(facet->choices, [wanted = folded(value)](std::string_view choice) {
                   return folded(choice) == wanted;
               })) {
        throw RequestError(
            fmt::format("unknown {} '{}': use {}", facet->name, value, fmt::join(facet->choices, ", ")));
    }
    return 0.0 * Xapian::Query(term);
}

void FacetCounter::add(const Xapian::ValueCountMatchSpy& spy) {
    for (auto packed = spy.values_begin(); packed != spy.values_end(); ++packed) {
        const std::string bytes = unseal(*packed);
        for (ByteReader in(bytes); !in.at_end();) {
            std::map<std::string, unsigned>& values = counts_[std::string(in.text())];
            values[std::string(in.text())] += packed.get_termfreq();
        }
    }
}

std::map<std::string, std::vector<FacetCount>> FacetCounter::counts() {
    std::map<std::string, std::vector<FacetCount>> facets;
    for (const Facet& facet : facet_table()) {
        if (!facet.is_counted) continue;
        std::vector<FacetCount>& values = facets[std::string(facet.name)];
        // Spellings that one filter matches are counted together.
        std::map<std::string, size_t> places;
        for (const auto& [value, count] : counts_[std::string(facet.name)]) {
            const auto [place, is_new] = places.try_emplace(folded(value), values.size());
            if (is_new) values.push_back({value});
            values[place->second].count += count;
        }
        std::ranges::stable_sort(values, std::greater(), &FacetCount::count);
    }
    return facets;
}

}  // namespace fovea
