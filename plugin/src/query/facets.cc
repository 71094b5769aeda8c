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

std::vector<std::string> years_in(const Xapian::Database& database, const Schema& schema,
                                  std::string_view name, const std::string& range) {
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
    return years;
}

// "Ada B. Okafor", and "Okafor AB" as PubMed writes it, have the parts okafor, b, and ada or a.
std::vector<std::string> name_parts(std::string_view name) {
    constexpr size_t most = 6;
    const std::vector<Token> tokens = tokenize(name);
    const bool has_small_letters = std::ranges::any_of(name, is_lower);
    std::vector<std::string> parts;
    for (const Token& token : std::span(tokens).first(std::min(most, tokens.size()))) {
        if (has_small_letters && token.word.size() <= 3 && tokens.size() > 1 &&
            std::ranges::all_of(name.substr(token.begin, token.end - token.begin), is_upper)) {
            for (const char initial : token.word) parts.emplace_back(1, initial);
        } else {
            parts.push_back(token.word);
        }
    }
    return parts;
}

std::string two_parts(const std::string& a, const std::string& b) {
    return std::min(a, b) + ' ' + std::max(a, b);
}

// Each word of a name, alone and with each other part and its initial, so that two parts are of one person.
void add_name_terms(Xapian::Document& document, const Schema& schema, const Facet& facet,
                    std::string_view name) {
    const std::vector<std::string> parts = name_parts(name);
    for (const std::string& word : parts) {
        if (word.size() == 1) continue;
        document.add_boolean_term(facet_term(schema, facet.name, word));
        for (const std::string& other : parts) {
            if (&other == &word) continue;
            document.add_boolean_term(facet_term(schema, facet.name, two_parts(word, other)));
            if (is_lower(other[0]))
                document.add_boolean_term(
                    facet_term(schema, facet.name, two_parts(word, other.substr(0, 1))));
        }
    }
}

std::vector<std::string> terms_of_wanted_name(const Schema& schema, const Facet& facet,
                                              std::string_view name) {
    const std::vector<std::string> parts = name_parts(name);
    const auto longest = std::ranges::max_element(parts, {}, &std::string::size);
    std::vector<std::string> terms;
    for (auto part = parts.begin(); part != parts.end(); ++part)
        terms.push_back(facet_term(schema, facet.name, part == longest ? *part : two_parts(*longest, *part)));
    return terms;
}

}  // namespace

void add_facets(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                const Schema& schema) {
    ByteWriter packed;
    for (const Facet& facet : facet_table()) {
        for (const std::string& value : facet.values(figure, analysis)) {
            if (value.empty() || (facet.kind == Facet::Kind::year && !is_year(value))) continue;
            if (facet.kind == Facet::Kind::name)
                add_name_terms(document, schema, facet, value);
            else
                document.add_boolean_term(facet_term(schema, facet.name, value));
            if (!facet.is_counted) continue;
            packed.text(facet.name);
            packed.text(value);
        }
    }
    document.add_value(schema.facets_slot, seal(packed.bytes));
}

std::string facet_term(const Schema& schema, std::string_view name, std::string_view value) {
    const Facet::Kind kind = facet_named(name)->kind;
    return make_term(schema.facet + std::string(name) + ':', kind == Facet::Kind::id    ? std::string(value)
                                                             : kind == Facet::Kind::doi ? lower_case(value)
                                                                                        : folded(value));
}

std::string has_image_term(const Schema& schema) {
    return facet_term(schema, "has_image", "yes");
}

Xapian::Query filter_query(const Xapian::Database& database, const Schema& schema, const std::string& name,
                           const std::string& value, std::vector<std::string>& notes) {
    const Facet* facet = facet_named(name);
    if (facet == nullptr)
        throw RequestError(fmt::format("unknown filter '{}': use {}", name, filter_names()));
    const bool is_range = facet->kind == Facet::Kind::year;
    const std::vector<std::string> terms = is_range ? years_in(database, schema, facet->name, value)
                                           : facet->kind == Facet::Kind::name
                                               ? terms_of_wanted_name(schema, *facet, value)
                                               : std::vector{facet_term(schema, facet->name, value)};
    const auto exists = [&](const std::string& term) { return database.term_exists(term); };
    if (terms.empty() || !std::ranges::all_of(terms, exists)) {
        const auto known = facet->choices.empty() ? facet->usual_values : facet->choices;
        if (!known.empty() && std::ranges::count(known, folded(value), folded) == 0) {
            throw RequestError(
                fmt::format("unknown {} '{}': use {}", facet->name, value, fmt::join(known, ", ")));
        }
        notes.push_back(fmt::format("no figure has the {} '{}'", facet->name, value));
    }
    return 0.0 *
           Xapian::Query(is_range ? Xapian::Query::OP_OR : Xapian::Query::OP_AND, terms.begin(), terms.end());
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
