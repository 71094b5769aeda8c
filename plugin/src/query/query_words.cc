#include "query/query_words.h"

#include <algorithm>
#include <set>

#include "query/aspects.h"
#include "query/facets.h"
#include "query/pair_terms.h"
#include "query/picture_terms.h"
#include "query/terms.h"

namespace fovea {
namespace {

using Xapian::Query;
using Terms = std::vector<std::string>;

template <class Items>
Query joined(Query::op op, const Items& items) {
    return items.size() == 1 ? Query(items[0]) : Query(op, items.begin(), items.end());
}

}  // namespace

class QueryWords::Understanding {
  public:
    Understanding(QueryWords& owner, std::string_view text, const Scope& scope)
        : owner_(owner),
          schema_(owner.schema_),
          weights_(owner.weights_),
          lexicon_(owner.vocabularies_.lexicon),
          text_(text),
          scope_(scope),
          request_(tag_text(tokenize(text), owner.vocabularies_, {}, Capitals::optional)) {}

    Query any_of() {
        const std::vector<Aspect> aspects = meant_aspects();
        // Naming a modality or a panel type is a preference, unless the request names nothing else.
        const bool only_kinds =
            std::ranges::all_of(aspects, [&](const Aspect& a) { return names_a_kind(a); });
        Terms previous;
        Terms subjects;
        const std::set<std::string_view> types = named_types(aspects);

        for (size_t first = 0, last = 0; first < aspects.size(); first = last) {
            for (++last; last < aspects.size() && aspects[last].is_alternative;) ++last;
            const std::span<const Aspect> group(&aspects[first], last - first);
            const bool is_preference =
                std::ranges::all_of(group, [&](const Aspect& a) { return names_a_kind(a); });
            add_group(group, is_preference && !only_kinds ? bonuses_ : matches_, is_preference);
            if (is_preference) continue;
            const Terms placed = placed_terms(group);
            Terms pairs;
            for (const std::string& a : previous) {
                for (const std::string& b : placed) pairs.push_back(pair_term(schema_, a, b));
            }
            add_terms(bonuses_, weights_.proximity, pairs);
            previous = placed;
            if (named_types(group).empty()) subjects.insert(subjects.end(), placed.begin(), placed.end());
        }
        for (const std::string& subject : subjects) {
            Terms in_panels;
            for (const std::string_view type : types) in_panels.push_back(panel_term(schema_, type, subject));
            add_terms(bonuses_, weights_.same_panel, in_panels);
        }
        return {Query::OP_AND_MAYBE, joined(Query::OP_OR, matches_), joined(Query::OP_OR, bonuses_)};
    }

    Query all_of() {
        std::vector<Query> needed;
        for (const Aspect& aspect : meant_aspects()) {
            const Query wording = any_wording(aspect);
            if (aspect.is_alternative && !needed.empty()) {
                needed.back() |= wording;
            } else {
                needed.push_back(wording);
            }
        }
        return joined(Query::OP_AND, needed);
    }

    Query phrase() {
        Terms terms;
        for (size_t i = 0; i < request_.tokens.size(); ++i) {
            terms.push_back(scope_.is_plain_field() ? stem(i) : word(i));
            mark(stem_term(schema_.any_field, request_.tokens[i], request_.is_denied(i)));
        }
        owner_.notes_.understood.push_back(
            {std::string(text_), "phrase", scope_names(), false, scope_.excluded});
        return joined(Query::OP_PHRASE, terms);
    }

  private:
    std::vector<Aspect> meant_aspects() {
        std::vector<Aspect> aspects = find_aspects(request_);
        for (const Aspect& aspect : aspects) note(aspect);
        std::erase_if(aspects, [](const Aspect& aspect) { return aspect.is_filler; });
        for (const std::string_view type : named_types(aspects)) {
            if (!scope_.excluded) owner_.notes_.panel_types.emplace(type);
        }
        return aspects;
    }

    std::set<std::string_view> named_types(std::span<const Aspect> aspects) const {
        std::set<std::string_view> types;
        for (const Aspect& aspect : aspects) {
            if (request_.is_denied(aspect.first)) continue;
            for (const ConceptNumber number : aspect.lexicon) types.insert(panel_type_of(lexicon_, number));
        }
        types.erase("");
        return types;
    }

    // Alternatives count as one term, so that a figure gains nothing by having several of them.
    void add_group(std::span<const Aspect> group, std::vector<Query>& matches, bool is_preference) {
        Terms meanings;
        for (const Aspect& aspect : group) {
            const Terms concepts = lexicon_terms(aspect);
            const Terms words = stems(aspect);
            if (concepts.empty() && group.size() > 1 && words.size() == 1) {
                meanings.push_back(words[0]);
            } else {
                const double weight = concepts.empty() ? 1 : weights_.word_in_concept;
                for (const std::string& term : words) add_terms(matches, weight / group.size(), {term});
            }
            meanings.insert(meanings.end(), concepts.begin(), concepts.end());
            add_terms(matches, weights_.supplied_concept / group.size(), supplied_terms(aspect));
            if (aspect.last > aspect.first + 1) {
                add_terms(bonuses_, weights_.phrase,
                          {wording_term(
                              schema_,
                              std::span(request_.tokens).subspan(aspect.first, aspect.last - aspect.first))});
            }
        }
        add_terms(matches, is_preference ? weights_.named_modality : 1, meanings);
        for (const Aspect& aspect : group) {
            if (request_.is_denied(aspect.first)) continue;
            for (const ConceptNumber number : aspect.lexicon)
                add_implications(number, matches, 1.0 / group.size());
        }
        if (is_preference) return;
        Terms pointed;
        for (const std::string& term : meanings.empty() ? stems(group[0]) : meanings) {
            pointed.push_back(make_term(schema_.pointed, term));
        }
        add_terms(bonuses_, weights_.pointed, pointed);
    }

    void add_implications(ConceptNumber number, std::vector<Query>& matches, double share) {
        const Concept meant = lexicon_.at(number);
        if (!meant.parts.empty()) {
            matches.push_back(0.0 * joined(Query::OP_AND, lexicon_terms(meant.parts, false)));
            for (const std::string& term : lexicon_terms(meant.parts, false))
                add_terms(bonuses_, weights_.part * share, {term});
        }
        if (meant.is("modality")) {
            std::vector<ConceptNumber> kinds = lexicon_.implied_by(number);
            kinds.insert(kinds.begin(), number);
            const auto broad = std::ranges::find_if(
                kinds, [&](ConceptNumber n) { return is_modality_name(lexicon_.id(n)); });
            if (broad != kinds.end()) {
                add_terms(*broad == number ? matches : bonuses_, weights_.modality,
                          {likelihood_term(schema_, lexicon_.id(*broad))});
            }
            if (const std::string_view type = panel_type_of(lexicon_, number);
                !type.empty() && !is_modality_name(type))
                add_terms(type == meant.id ? matches : bonuses_, weights_.panel_type,
                          {likelihood_term(schema_, type)});
        }
        if (meant.is("anatomy")) return;
        for (const ConceptNumber broader : meant.broader) {
            if (lexicon_.at(broader).is("anatomy"))
                add_terms(bonuses_, weights_.site * share, lexicon_terms({broader}, false));
        }
    }

    Query any_wording(const Aspect& aspect) {
        const auto in_scope = [&](Terms terms) {
            for (std::string& term : terms) {
                mark(term);
                if (scope_.is_excerpt()) term = make_term(scope_.field->in(schema_).prefix, term);
            }
            return terms;
        };
        if (scope_.is_plain_field()) {
            Terms terms;
            for (size_t i = aspect.first; i < aspect.last; ++i) terms.push_back(stem(i));
            in_scope(stems(aspect));
            return joined(Query::OP_AND, terms);
        }
        const double word_weight = aspect.lexicon.empty() ? 1 : weights_.word_in_concept;
        Query wording = word_weight * joined(Query::OP_AND, in_scope(stems(aspect)));
        wording |= joined(Query::OP_SYNONYM, in_scope(lexicon_terms(aspect)));
        wording |= weights_.supplied_concept * joined(Query::OP_SYNONYM, in_scope(supplied_terms(aspect)));
        for (const ConceptNumber number : aspect.lexicon) {
            if (request_.is_denied(aspect.first)) break;
            const Concept meant = lexicon_.at(number);
            wording |= weights_.part * joined(Query::OP_AND, in_scope(lexicon_terms(meant.parts, false)));
            const char* filter = is_modality_name(meant.id) ? "modality"
                                 : is_panel_type(meant.id)  ? "figure_type"
                                                            : nullptr;
            if (filter != nullptr && !scope_.is_excerpt())
                wording |= filter_query(owner_.database_, schema_, filter, std::string(meant.id));
        }
        return wording;
    }

    // Terms that are added more than once get the largest of their weights, not the sum.
    void add_terms(std::vector<Query>& list, double weight, const Terms& terms) {
        if (terms.empty()) return;
        const bool is_match = &list == &matches_;
        for (const std::string& term : terms) {
            if (is_match) mark(term);
        }
        double& given = given_[terms];
        if (weight > given) {
            list.push_back((weight - given) * joined(Query::OP_SYNONYM, terms));
            given = weight;
        } else if (is_match) {
            list.push_back(0.0 * joined(Query::OP_OR, terms));
        }
    }

    void mark(const std::string& term) {
        if (!scope_.excluded) owner_.notes_.marked_terms.insert(term);
    }

    void note(const Aspect& aspect) {
        const Token& first = request_.tokens[aspect.first];
        const std::string_view typed =
            text_.substr(first.begin, request_.tokens[aspect.last - 1].end - first.begin);
        Reading reading{std::string(typed), "word", scope_names(), request_.is_denied(aspect.first),
                        scope_.excluded};
        if (aspect.is_filler) {
            reading.role = "ignored";
        } else if (scope_.is_plain_field()) {
            reading.role = "field";
        } else {
            for (const ConceptNumber n : aspect.lexicon) reading.meanings.emplace_back(lexicon_.at(n).name);
            for (const ConceptNumber n : aspect.supplied) {
                const Concept meant = owner_.vocabularies_.supplied.at(n);
                reading.meanings.push_back(std::string(meant.name) + " (" + std::string(meant.id) + ')');
            }
            if (!reading.meanings.empty()) reading.role = "concept";
            if (!aspect.lexicon.empty() && lexicon_.at(aspect.lexicon[0]).is("modality"))
                reading.role = "modality";
            if (scope_.is_excerpt()) reading.role = scope_.field->name;
        }
        if (reading.role == "word" || reading.role == "field") respell(first, typed);
        for (const std::string& term : lexicon_terms(aspect)) mark(term);
        owner_.notes_.understood.push_back(std::move(reading));
    }

    void respell(const Token& token, std::string_view typed) {
        constexpr size_t most = 8;
        const Xapian::Database& database = owner_.database_;
        if (token.word.size() < 4 || token.word.size() > 40 || owner_.respellings.size() >= most ||
            database.term_exists(stem_term(schema_.any_field, token, false)) ||
            database.term_exists(make_term(schema_.any_field, token.word))) {
            return;
        }
        const std::string likelier =
            database.get_spelling_suggestion(token.word, token.word.size() < 6 ? 1 : 2);
        if (!likelier.empty()) owner_.respellings.emplace_back(typed, likelier);
    }

    std::vector<std::string> scope_names() const {
        return scope_.is_plain_field() ? Terms{std::string(scope_.field->name)} : Terms{};
    }

    bool names_a_kind(const Aspect& aspect) const {
        return !request_.is_denied(aspect.first) && std::ranges::any_of(aspect.lexicon, [&](ConceptNumber n) {
            return is_modality_name(lexicon_.id(n)) || is_panel_type(lexicon_.id(n));
        });
    }

    std::string word(size_t i) const { return make_term(schema_.any_field, request_.tokens[i].word); }

    std::string stem(size_t i) const {
        return stem_term(scope_.field->in(schema_).prefix, request_.tokens[i], request_.is_denied(i));
    }

    Terms stems(const Aspect& aspect) const {
        Terms terms;
        for (size_t i = aspect.first; i < aspect.last; ++i) {
            const Token& token = request_.tokens[i];
            if (token.capitals || !is_stop_word(token.word)) {
                terms.push_back(stem_term(schema_.any_field, token, request_.is_denied(i)));
            }
        }
        return terms.empty() ? Terms{word(aspect.first)} : terms;
    }

    Terms lexicon_terms(const std::vector<ConceptNumber>& numbers, bool denied) const {
        Terms terms;
        for (const ConceptNumber n : numbers)
            terms.push_back(make_term(schema_.lexicon_concept, lexicon_.id(n), denied));
        return terms;
    }

    Terms lexicon_terms(const Aspect& aspect) const {
        return lexicon_terms(aspect.lexicon, request_.is_denied(aspect.first));
    }

    Terms supplied_terms(const Aspect& aspect) const {
        Terms terms;
        for (const ConceptNumber n : aspect.supplied) {
            terms.push_back(make_term(schema_.supplied_concept, owner_.vocabularies_.supplied.id(n),
                                      request_.is_denied(aspect.first)));
        }
        return terms;
    }

    // The terms of a group from which its pair terms are made.
    Terms placed_terms(std::span<const Aspect> group) const {
        std::set<std::string> terms;
        for (const Aspect& aspect : group) {
            const Terms concepts = lexicon_terms(aspect);
            terms.insert(concepts.begin(), concepts.end());
            if (concepts.empty()) terms.insert(stems(aspect).back());
        }
        // Two long lists of alternatives would make a pair of every two members.
        constexpr size_t most = 6;
        return {terms.begin(), std::next(terms.begin(), std::min(most, terms.size()))};
    }

    QueryWords& owner_;
    const Schema& schema_;
    const TextWeights& weights_;
    const Vocabulary& lexicon_;
    std::string_view text_;
    Scope scope_;
    TaggedText request_;
    std::vector<Query> matches_, bonuses_;
    std::map<Terms, double> given_;
};

Query QueryWords::any_of(std::string_view text) {
    return Understanding(*this, text, {}).any_of();
}

Query QueryWords::all_of(std::string_view text, const Scope& scope) {
    return Understanding(*this, text, scope).all_of();
}

Query QueryWords::phrase(std::string_view text, const Scope& scope) {
    Understanding understanding(*this, text, scope);
    // An excerpt is kept without positions.
    return scope.is_excerpt() ? understanding.all_of() : understanding.phrase();
}

}  // namespace fovea
