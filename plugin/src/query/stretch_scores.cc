#include "query/stretch_scores.h"

#include <algorithm>
#include <set>

#include "query/pair_terms.h"
#include "query/picture_terms.h"
#include "query/sides.h"
#include "query/terms.h"

namespace fovea {
namespace {

// One from the last column of the lexicon, which has only the concept of its row above it.
bool is_narrow_name(const Concept& meant) {
    return meant.id.starts_with('.');
}

class ScoreList {
  public:
    explicit ScoreList(const Stretch& stretch)
        : stretch_(stretch),
          schema_(stretch.context.schema),
          lexicon_(stretch.context.vocabularies.lexicon) {}

    std::vector<ScoredTerms> make() && {
        const std::vector<AspectGroup> groups = subject_groups(stretch_);
        for (const AspectGroup& group : groups) add_group(group);
        for (const Aspect& aspect : stretch_.aspects) {
            if (aspect.role == Aspect::minor) add_words(aspect, 1);
        }
        for (const Cover& cover : stretch_.covers)
            add({cover.terms, cover.supplied.empty() ? &TextWeights::phrase : &TextWeights::supplied_concept,
                 share_at(cover.tokens.first)});
        add_pairs(groups);
        return std::move(scored_);
    }

  private:
    void add(ScoredTerms entry) {
        if (!entry.terms.empty()) scored_.push_back(std::move(entry));
    }

    double share_at(std::uint32_t token) const {
        const auto found = shares_.find(token);
        return found == shares_.end() ? 1 : found->second;
    }

    bool is_preference(const AspectGroup& group) const {
        return std::ranges::all_of(group,
                                   [&](const Aspect* aspect) { return stretch_.names_a_kind(*aspect); });
    }

    void add_words(const Aspect& aspect, double share) {
        for (const TokenRange word : stretch_.content_words(aspect)) {
            const Token whole = run_together(stretch_.tokens(word));
            if (aspect.words.size() > 1 && whole.word.size() == 1) continue;
            const bool has_near_words = !aspect.is_prefix && !stretch_.is_denied(aspect) && !is_tag(whole) &&
                                        other_side(whole.word).empty();
            add({stretch_.word_terms(aspect, word, schema_.any_field),
                 aspect.lexicon.empty() ? nullptr : &TextWeights::word_in_concept, share, ScoredTerms::text,
                 has_near_words ? find_word(whole) : std::nullopt});
            // The "Myc" of "c-Myc".
            for (const Token& part : stretch_.tokens(word)) {
                if (word.last > word.first + 1 && part.word.size() > 2 && !is_tag(part))
                    add({{stem_term(schema_.any_field, part, stretch_.is_denied(aspect))},
                         &TextWeights::word_in_concept,
                         share});
            }
        }
    }

    // Alternatives count as one term, so that a figure gains nothing by having several of them.
    void add_group(const AspectGroup& group) {
        const double share = 1.0 / group.size();
        Terms meanings;
        for (const Aspect* aspect : group) {
            shares_[aspect->first] = share;
            const bool is_one_of_several = aspect->lexicon.empty() && group.size() > 1;
            const Terms terms = is_one_of_several
                                    ? stretch_.word_terms(*aspect, aspect->words[0], schema_.any_field)
                                    : stretch_.concept_terms(*aspect);
            meanings.insert(meanings.end(), terms.begin(), terms.end());
            if (!is_one_of_several) add_words(*aspect, share);
            if (stretch_.is_denied(*aspect)) continue;
            for (const ConceptNumber number : aspect->lexicon) add_implications(number, share);
            add_side(*aspect);
        }
        add({meanings, is_preference(group) ? &TextWeights::named_modality : &TextWeights::lexicon_concept});
        if (is_preference(group)) return;
        Terms pointed = meanings.empty() ? stretch_.placed_terms(*group[0]) : meanings;
        for (std::string& term : pointed) term = make_term(schema_.pointed, term);
        add({pointed, &TextWeights::pointed, 1, ScoredTerms::profile});
    }

    void add_side(const Aspect& aspect) {
        const Aspect* thing = stretch_.sided_by(aspect);
        if (thing == nullptr) return;
        Terms terms = stretch_.placed_terms(*thing);
        for (std::string& term : terms)
            term = sided_term(schema_, stretch_.tagged.tokens[aspect.first].word, term);
        add({terms, &TextWeights::proximity, 1, ScoredTerms::profile});
    }

    void add_implications(ConceptNumber number, double share) {
        const Concept meant = lexicon_.at(number);
        for (const ConceptNumber part : meant.parts)
            add({{stretch_.concept_term(part)}, &TextWeights::part, share});
        if (meant.is("modality")) {
            std::vector<ConceptNumber> kinds = lexicon_.implied_by(number);
            kinds.insert(kinds.begin(), number);
            const auto broad = std::ranges::find_if(
                kinds, [&](ConceptNumber n) { return is_modality_name(lexicon_.id(n)); });
            if (broad != kinds.end())
                add({{likelihood_term(schema_, lexicon_.id(*broad))},
                     &TextWeights::modality,
                     1,
                     ScoredTerms::profile});
            Terms types;
            for (const std::string_view type : preferred_types(lexicon_, number)) {
                if (!is_modality_name(type)) types.push_back(likelihood_term(schema_, type));
            }
            add({types, &TextWeights::panel_type, 1, ScoredTerms::profile});
        }
        if (is_narrow_name(meant)) {
            add({{stretch_.concept_term(meant.broader.at(0))}, &TextWeights::broader, share});
            return add_sites(lexicon_.at(meant.broader[0]), share);
        }
        add_sites(meant, share);
    }

    void add_sites(const Concept& meant, double share) {
        if (meant.is("anatomy")) return;
        for (const ConceptNumber broader : meant.broader) {
            if (lexicon_.at(broader).is("anatomy"))
                add({{stretch_.concept_term(broader)}, &TextWeights::site, share});
        }
    }

    Terms placed_terms(const AspectGroup& group) const {
        std::set<std::string> terms;
        for (const Aspect* aspect : group) {
            for (std::string& term : stretch_.placed_terms(*aspect)) terms.insert(std::move(term));
        }
        // Two long lists of alternatives would make a pair of every two members.
        constexpr size_t most = 6;
        return {terms.begin(), std::next(terms.begin(), std::min(most, terms.size()))};
    }

    void add_wording(TokenRange name) {
        if (name.last > name.first + 1)
            add({{wording_term(schema_, stretch_.tokens(name))},
                 &TextWeights::phrase,
                 1,
                 ScoredTerms::postings});
    }

    void add_pairs(const std::vector<AspectGroup>& groups) {
        Terms previous;
        Terms subjects;
        std::set<std::string_view> types;
        for (const AspectGroup& group : groups) {
            const std::vector<std::string_view> named = named_types(stretch_, group);
            if (named.size() <= 3) types.insert(named.begin(), named.end());
            for (const Aspect* aspect : group) {
                if (!aspect->lexicon.empty()) add_wording({aspect->first, aspect->last});
            }
            if (is_preference(group)) continue;
            const Terms placed = placed_terms(group);
            Terms pairs;
            for (const std::string& a : previous) {
                for (const std::string& b : placed) pairs.push_back(pair_term(schema_, a, b));
            }
            add({pairs, &TextWeights::proximity, 1, ScoredTerms::postings});
            previous = placed;
            if (named.empty()) subjects.insert(subjects.end(), placed.begin(), placed.end());
        }
        for (const std::string& subject : subjects) {
            Terms in_panels;
            for (const std::string_view type : types) in_panels.push_back(panel_term(schema_, type, subject));
            add({in_panels, &TextWeights::same_panel, 1, ScoredTerms::postings});
        }
    }

    const Stretch& stretch_;
    const Schema& schema_;
    const Vocabulary& lexicon_;
    std::vector<ScoredTerms> scored_;
    std::map<std::uint32_t, double> shares_;  // Of the subjects, by first token.
};

}  // namespace

std::vector<AspectGroup> subject_groups(const Stretch& stretch) {
    std::vector<AspectGroup> groups;
    for (const Aspect& aspect : stretch.aspects) {
        if (aspect.role != Aspect::subject) continue;
        if (!aspect.is_alternative || groups.empty()) groups.emplace_back();
        groups.back().push_back(&aspect);
    }
    return groups;
}

std::vector<std::string_view> named_types(const Stretch& stretch, const AspectGroup& aspects) {
    std::vector<std::string_view> types;
    for (const Aspect* aspect : aspects) {
        if (stretch.is_denied(*aspect)) continue;
        for (const ConceptNumber number : aspect->lexicon)
            std::ranges::copy(preferred_types(stretch.context.vocabularies.lexicon, number),
                              std::back_inserter(types));
    }
    return types;
}

std::vector<ScoredTerms> scored_terms(const Stretch& stretch) {
    return ScoreList(stretch).make();
}

}  // namespace fovea
