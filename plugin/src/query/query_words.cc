#include "query/query_words.h"

#include <algorithm>

#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "query/stretch_scores.h"
#include "query/terms.h"

namespace fovea {
namespace {

using Xapian::Query;

Need need_of(const Stretch& stretch, const AspectGroup& group) {
    Need need{std::string(stretch.typed({group[0]->first, group.back()->last}))};
    if (group.back()->is_prefix) need.typed += '*';
    if (stretch.is_denied(*group[0])) need.typed.insert(0, "no ");
    return need;
}

// Naming a modality or a panel type, a side, or a number is a preference, unless the request names nothing
// else.
bool only_describes(const Stretch& stretch, const Aspect& aspect) {
    const Token& token = stretch.tagged.tokens[aspect.first];
    const bool is_label =
        aspect.last == aspect.first + 1 && (token.word.size() == 1 || is_number(token.word)) && is_tag(token);
    return stretch.names_a_kind(aspect) || stretch.sided_by(aspect) != nullptr || is_label;
}

Condition admission_of(const Stretch& stretch, const std::vector<AspectGroup>& groups) {
    AspectGroup subjects;
    for (const AspectGroup& group : groups) subjects.insert(subjects.end(), group.begin(), group.end());
    const auto describes = [&](const Aspect* aspect) { return only_describes(stretch, *aspect); };
    const bool names_only_kinds = std::ranges::all_of(subjects, [&](const Aspect* aspect) {
        return describes(aspect) || stretch.is_in_class(*aspect, "modality");
    });
    if (!std::ranges::all_of(subjects, describes)) std::erase_if(subjects, describes);
    Condition admission;
    for (const Aspect* aspect : subjects) admission.add(stretch.condition(*aspect, names_only_kinds));
    return admission;
}

void move_under(const std::string& prefix, Condition& condition) {
    if (condition.kind == Condition::one_term) condition.term = make_term(prefix, condition.term);
    for (Condition& child : condition.children) move_under(prefix, child);
}

Condition condition_in(const Scope& scope, const Stretch& stretch, const Aspect& aspect) {
    if (scope.field == nullptr) return stretch.condition(aspect, true);
    const std::string prefix = scope.field->in(stretch.context.schema).prefix;
    if (scope.is_plain_field()) return stretch.in_field(aspect, prefix);
    Condition condition = stretch.condition(aspect, false);
    move_under(prefix, condition);
    return condition;
}

std::vector<std::string> field_names(const Scope& scope) {
    return scope.is_plain_field() ? Terms{std::string(scope.field->name)} : Terms{};
}

// A supplied concept of several plain words is read as one.
std::uint32_t end_of_reading(const Stretch& stretch, const Aspect& aspect) {
    std::uint32_t last = aspect.last;
    for (const Cover* cover : stretch.covers_of(aspect)) {
        const auto is_concept_within = [&](const Aspect& other) {
            return cover->contains(other) && !other.lexicon.empty();
        };
        if (!cover->supplied.empty() && std::ranges::none_of(stretch.aspects, is_concept_within))
            last = std::max(last, cover->tokens.last);
    }
    return last;
}

std::vector<std::string> meanings_of(const Stretch& stretch, const Aspect& aspect, std::uint32_t last) {
    const auto& [lexicon, supplied] = stretch.context.vocabularies;
    std::vector<std::string> meanings;
    meanings.reserve(aspect.lexicon.size());
    for (const ConceptNumber number : aspect.lexicon) meanings.emplace_back(lexicon.at(number).name);
    for (const Cover& cover : stretch.covers) {
        if (cover.tokens.first < aspect.first || cover.tokens.first >= last) continue;
        // A name that reaches into the next reading is shown only if it finds something.
        if (cover.tokens.last > last && !stretch.context.database.term_exists(cover.terms[0])) continue;
        for (const ConceptNumber number : cover.supplied) {
            const Concept meant = supplied.at(number);
            meanings.push_back(std::string(meant.name) + " (" + std::string(meant.id) + ')');
        }
    }
    return meanings;
}

}  // namespace

Query QueryWords::any_of(std::string_view text) {
    const Stretch stretch(text, context_);
    note_readings(stretch, {});
    const std::vector<AspectGroup> groups = subject_groups(stretch);
    for (const AspectGroup& group : groups) {
        Need& need = plan.needs.emplace_back(need_of(stretch, group));
        // A profile does not hold the stop words, which are subjects only if there are no others.
        need.is_optional = group[0]->last > group[0]->first + 1 ||
                           stretch.tagged.tokens[group[0]->first].capitals ||
                           !is_stop_word(stretch.tagged.tokens[group[0]->first].word);
        for (const Aspect* aspect : group) need.condition.add(stretch.condition(*aspect, true));
    }
    return ranking_query(admission_of(stretch, groups), add_to_plan(stretch), weights_);
}

Query QueryWords::all_of(std::string_view text, const Scope& scope) {
    const Stretch stretch(text, context_);
    note_readings(stretch, scope);
    Condition all{Condition::all};
    for (const AspectGroup& group : subject_groups(stretch)) {
        Need need = need_of(stretch, group);
        need.is_optional = false;
        for (const Aspect* aspect : group) need.condition.add(condition_in(scope, stretch, *aspect));
        all.add(need.condition);
        if (!scope.excluded) plan.needs.push_back(std::move(need));
    }
    if (scope.excluded) return all.query();
    return ranking_query(all.children.size() == 1 ? all.children[0] : all, add_to_plan(stretch), weights_);
}

Query QueryWords::phrase(std::string_view text, const Scope& scope) {
    // An excerpt is kept without positions.
    if (scope.is_excerpt()) return all_of(text, scope);
    const Stretch stretch(text, context_);
    const std::vector<Token>& tokens = stretch.tagged.tokens;
    const Schema& schema = context_.schema;
    Terms terms;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const bool denied = stretch.tagged.is_denied(i);
        terms.push_back(scope.is_plain_field() ? stem_term(scope.field->in(schema).prefix, tokens[i], denied)
                                               : make_term(schema.any_field, tokens[i].word));
        if (scope.excluded) continue;
        const std::string stem = stem_term(schema.any_field, tokens[i], denied);
        notes_.marked_terms.insert(stem);
        plan.scored.push_back({{stem}});
        plan.words.push_back(tokens[i]);
    }
    notes_.understood.push_back({std::string(text), "phrase", field_names(scope), false, scope.excluded});
    return terms.size() == 1 ? Query(terms[0]) : Query(Query::OP_PHRASE, terms.begin(), terms.end());
}

std::vector<ScoredTerms> QueryWords::add_to_plan(const Stretch& stretch) {
    std::vector<ScoredTerms> scored = scored_terms(stretch);
    merge_repeats(scored, weights_);
    plan.scored.insert(plan.scored.end(), scored.begin(), scored.end());
    for (const ScoredTerms& entry : scored) {
        const bool is_implied = entry.weight == &TextWeights::site || entry.weight == &TextWeights::part ||
                                entry.weight == &TextWeights::broader;
        if (entry.source == ScoredTerms::text && !is_implied)
            notes_.marked_terms.insert(entry.terms.begin(), entry.terms.end());
    }
    for (const Aspect& aspect : stretch.aspects) {
        if (aspect.role == Aspect::filler) continue;
        std::ranges::copy(stretch.tokens({aspect.first, aspect.last}), std::back_inserter(plan.words));
        for (const std::string_view type : named_types(stretch, {&aspect})) notes_.panel_types.emplace(type);
    }
    return scored;
}

void QueryWords::note_readings(const Stretch& stretch, const Scope& scope) {
    constexpr size_t most_respellings = 8, most_prefixes = 16;
    prefixes_ += std::ranges::count(stretch.aspects, true, &Aspect::is_prefix);
    if (prefixes_ > most_prefixes) throw RequestError("the query has more than 16 words that end in *");
    std::uint32_t last = 0;
    for (const Aspect& aspect : stretch.aspects) {
        if (aspect.first < last) continue;
        last = scope.is_plain_field() ? aspect.last : end_of_reading(stretch, aspect);
        Reading reading{std::string(stretch.typed({aspect.first, last})) + (aspect.is_prefix ? "*" : ""),
                        "word", field_names(scope), stretch.is_denied(aspect), scope.excluded};
        if (aspect.role == Aspect::filler && last == aspect.last) {
            reading.role = "ignored";
        } else if (scope.is_plain_field()) {
            reading.role = "field";
        } else {
            reading.meanings = meanings_of(stretch, aspect, last);
            if (!reading.meanings.empty())
                reading.role = stretch.is_in_class(aspect, "modality") ? "modality" : "concept";
            if (scope.is_excerpt()) reading.role = scope.field->name;
        }
        if ((reading.role == "word" || reading.role == "field") && aspect.lexicon.empty() &&
            aspect.role == Aspect::subject && respellings.size() < most_respellings) {
            if (std::optional<Respelling> respelling = respell(stretch, aspect))
                respellings.push_back(std::move(*respelling));
        }
        notes_.understood.push_back(std::move(reading));
    }
}

}  // namespace fovea
