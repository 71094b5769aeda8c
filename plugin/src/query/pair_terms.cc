#include "query/pair_terms.h"

#include <algorithm>

#include "query/terms.h"

namespace fovea {
namespace {

constexpr size_t most_implied = 3;

// 42 bits of hash: a collision only grants a small bonus.
std::string hashed_term(const Schema& schema, const std::string& text) {
    std::string term = schema.pair;
    const std::uint64_t hash = hash_bytes(text);
    for (int shift = 0; shift < 42; shift += 6) term += static_cast<char>('0' + (hash >> shift) % 64);
    return term;
}

struct Unit {
    std::vector<std::string> named, sites, findings;
};

void add_concept(Unit& unit, ConceptNumber number, const Vocabulary& lexicon, const Schema& schema) {
    unit.named.push_back(make_term(schema.lexicon_concept, lexicon.id(number)));
    std::vector<ConceptNumber> meant = lexicon.implied_by(number);
    meant.insert(meant.begin(), number);
    for (const ConceptNumber each : meant) {
        const Concept found = lexicon.at(each);
        auto* list = found.is("anatomy") ? &unit.sites : found.is("finding") ? &unit.findings : nullptr;
        if (list != nullptr && list->size() <= most_implied)
            list->push_back(make_term(schema.lexicon_concept, found.id));
    }
}

}  // namespace

std::string pair_term(const Schema& schema, const std::string& a, const std::string& b) {
    return hashed_term(schema, std::min(a, b) + '\0' + std::max(a, b));
}

std::string wording_term(const Schema& schema, std::span<const Token> name) {
    std::string words;
    for (const Token& token : name) words += token.word + ' ';
    return hashed_term(schema, words);
}

std::vector<std::string> pair_terms(const TaggedText& text, const Vocabulary& lexicon, const Schema& schema) {
    std::vector<std::string> terms;
    for (const auto* spans : {&text.lexicon, &text.supplied}) {
        for (const auto& [first, last, number] : *spans) {
            if (last > first + 1)
                terms.push_back(wording_term(schema, std::span(text.tokens).subspan(first, last - first)));
        }
    }
    const auto add_pairs = [&](const std::vector<std::string>& these, const std::vector<std::string>& those) {
        for (const std::string& a : these) {
            for (const std::string& b : those) terms.push_back(pair_term(schema, a, b));
        }
    };
    std::array<Unit, 2> before;
    auto span = text.lexicon.begin();
    for (size_t first = 0, next = 1; first < text.tokens.size(); first = next++) {
        const Token& token = text.tokens[first];
        if (token.gap >= Token::Gap::clause) before = {};
        Unit unit;
        for (; span != text.lexicon.end() && span->first <= first; ++span) {
            add_concept(unit, span->number, lexicon, schema);
            next = std::max<size_t>(next, span->last);
        }
        if (text.polarity[first] != Polarity::affirmed || (unit.named.empty() && is_stop_word(token.word)))
            continue;
        if (unit.named.empty()) unit.named = {stem_term(schema.any_field, token, false)};
        add_pairs(unit.named, before[0].named);
        add_pairs(unit.sites, unit.findings);
        for (const Unit& near : before) {
            add_pairs(unit.sites, near.findings);
            add_pairs(unit.findings, near.sites);
        }
        before[1] = std::move(before[0]);
        before[0] = std::move(unit);
    }
    std::ranges::sort(terms);
    terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
    return terms;
}

}  // namespace fovea
