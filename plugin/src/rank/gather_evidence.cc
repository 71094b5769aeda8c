#include "rank/gather_evidence.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

#include "query/facets.h"
#include "query/query_plan.h"
#include "storage/text_profile.h"

namespace fovea {
namespace {

using Occurrence = TextEvidence::Occurrence;

// Terms that count as one are taken to occur independently.
float inverse_frequency(const Terms& terms, const Xapian::MSet& hits, double figures) {
    double lacking = 1;
    for (const std::string& term : terms) lacking *= 1 - hits.get_termfreq(term) / figures;
    const double having = figures * (1 - lacking);
    return static_cast<float>(std::log(1 + (figures - having + 0.5) / (having + 0.5)));
}

// The cosines of the query's words with each word met so far.
class NearWords {
  public:
    static constexpr size_t most = 16;
    using Cosines = std::array<float, most>;

    /// The number by which Cosines holds the word. Absent if there are too many.
    std::optional<size_t> add(WordId word) {
        if (asked_.size() == most) return {};
        asked_.emplace_back(word);
        return asked_.size() - 1;
    }

    Cosines nearest(const TextProfile& profile, Place place) {
        Cosines best{};
        if (asked_.empty()) return best;
        profile.for_each_word(place, [&](WordId word) {
            const Cosines& cosines = of(word);
            for (size_t i = 0; i < most; ++i) best[i] = std::max(best[i], cosines[i]);
        });
        return best;
    }

  private:
    const Cosines& of(WordId word) {
        if (rows_[word] == 0) {
            const WordVector vector(word);
            Cosines& cosines = known_.emplace_back();
            for (size_t i = 0; i < asked_.size(); ++i) cosines[i] = asked_[i].cosine(vector);
            rows_[word] = static_cast<WordId>(known_.size());
        }
        return known_[rows_[word] - 1];
    }

    std::vector<WordVector> asked_;
    std::vector<WordId> rows_ = std::vector<WordId>(1 << 16);  // 1 + the place in known_, or 0.
    std::vector<Cosines> known_;
};

class EvidenceReader {
  public:
    EvidenceReader(std::shared_ptr<const QueryPlan> plan, Xapian::Database database, Schema schema)
        : plan_(std::move(plan)),
          database_(std::move(database)),
          schema_(std::move(schema)),
          request_vector_(text_vector(plan_->words)) {
        for (const ScoredTerms& entry : plan_->scored) {
            Asked& asked = asked_.emplace_back();
            if (entry.source == ScoredTerms::postings) continue;
            std::ranges::transform(entry.terms, std::back_inserter(asked.keys), term_key);
            if (entry.word) asked.near = near_.add(*entry.word);
        }
    }

    TextEvidence::Figure read(const TextProfile& profile) {
        TextEvidence::Figure figure;
        if (request_vector_) figure.likeness = profile.cosine(*request_vector_);
        figure.has_image = profile.has(image_key_);
        figure.is_full_match = std::ranges::all_of(plan_->needs, [&](const Need& need) {
            return !need.is_optional || need.condition.holds(profile);
        });
        places_.clear();
        for (size_t place = 0; place < text_places; ++place) {
            if (profile.length(place) == 0) continue;
            figure.lengths[place] = static_cast<float>(profile.length(place)) / mean_length(place);
            places_.emplace_back(place, near_.nearest(profile, place));
        }
        found_.clear();
        for (std::uint32_t term = 0; term < asked_.size(); ++term) add_occurrences(profile, term);
        figure.occurrences = found_;
        return figure;
    }

  private:
    struct Asked {
        std::vector<TermKey> keys;
        std::optional<size_t> near;
    };

    void add_occurrences(const TextProfile& profile, std::uint32_t term) {
        constexpr float never_near = 0.2F;
        std::array<unsigned, other_place + 1> counts{};
        for (const TermKey key : asked_[term].keys) {
            profile.for_each_place(key, [&](Place place, unsigned count) {
                unsigned& total = counts[std::min(place, other_place)];
                total = place == parts_place ? total | count : total + count;
            });
        }
        const std::optional<size_t> near = asked_[term].near;
        for (const auto& [place, cosines] : places_) {
            if (counts[place] > 0)
                found_.push_back({term, place, static_cast<float>(counts[place]) / 2});
            else if (near && cosines[*near] > never_near)
                found_.push_back({term, place, 0, cosines[*near]});
        }
        for (const Place place : {parts_place, other_place}) {
            if (counts[place] > 0) found_.push_back({term, place, static_cast<float>(counts[place])});
        }
    }

    // Over the figures that have any words there.
    float mean_length(Place place) {
        if (mean_lengths_[place] == 0) {
            const std::string term = length_term(schema_, place);
            mean_lengths_[place] =
                std::max(1.F, static_cast<float>(database_.get_collection_freq(term)) /
                                  static_cast<float>(std::max(1U, database_.get_termfreq(term))));
        }
        return mean_lengths_[place];
    }

    const std::shared_ptr<const QueryPlan> plan_;
    const Xapian::Database database_;
    const Schema schema_;
    const std::optional<Vector> request_vector_;
    const TermKey image_key_ = term_key(has_image_term(schema_));
    std::vector<Asked> asked_;
    NearWords near_;
    std::array<float, text_places> mean_lengths_{};
    std::vector<std::pair<Place, NearWords::Cosines>> places_;
    std::vector<Occurrence> found_;
};

std::vector<TextEvidence::Term> weighed_terms(const QueryPlan& plan, const Xapian::MSet& hits,
                                              double figures) {
    std::vector<TextEvidence::Term> terms;
    terms.reserve(plan.scored.size());
    for (const ScoredTerms& entry : plan.scored)
        terms.push_back(
            {entry.weight, static_cast<float>(entry.share), inverse_frequency(entry.terms, hits, figures)});
    return terms;
}

class ProfileSignal final : public Signal {
  public:
    ProfileSignal(const TextQuery& text, const Xapian::Database& database, const Xapian::MSet& hits,
                  const TextWeights& weights, const Schema& schema)
        : slot_(profile_slot(schema)),
          weights_(weights),
          reader_(text.plan, database, schema),
          evidence_{weighed_terms(*text.plan, hits, database.get_doccount())} {
        ValueReader values({&database, 1}, nullptr);
        for (const std::string_view value :
             values.read(slot_, std::vector<Xapian::docid>(hits.begin(), hits.end())))
            best_ = std::max(best_, score(value));
    }

    Xapian::valueno slot() const override { return slot_; }
    std::optional<SignalMatch> match(std::string_view value) const override {
        return SignalMatch{std::min(1.F, score(value) / best_)};
    }

  private:
    float score(std::string_view value) const {
        const std::lock_guard lock(mutex_);
        evidence_.figures = {reader_.read(TextProfile(value))};
        return evidence_.scores_beside_examples(weights_)[0];
    }

    Xapian::valueno slot_;
    TextWeights weights_;
    float best_ = 1e-9F;
    mutable std::mutex mutex_;
    mutable EvidenceReader reader_;
    mutable TextEvidence evidence_;
};

void add_from_postings(const Search& search, const Xapian::MSet& hits,
                       std::span<const Xapian::docid> documents, TextEvidence& evidence) {
    std::vector<size_t> ascending(documents.size());
    std::iota(ascending.begin(), ascending.end(), 0);
    std::ranges::sort(ascending, {}, [&](size_t i) { return documents[i]; });
    const std::vector<ScoredTerms>& scored = search.text.plan->scored;
    for (std::uint32_t term = 0; term < scored.size(); ++term) {
        if (scored[term].source != ScoredTerms::postings) continue;
        for (const std::string& name : scored[term].terms) {
            if (hits.get_termfreq(name) == 0) continue;
            Xapian::PostingIterator posting = search.database.postlist_begin(name);
            for (const size_t i : ascending) {
                if (posting != Xapian::PostingIterator() && *posting < documents[i])
                    posting.skip_to(documents[i]);
                if (posting == Xapian::PostingIterator()) break;
                if (*posting == documents[i])
                    evidence.figures[i].occurrences.push_back(
                        {term, other_place, static_cast<float>(posting.get_wdf())});
            }
        }
    }
}

}  // namespace

TextEvidence gather_evidence(Search& search, const Xapian::MSet& hits,
                             std::span<const Xapian::docid> documents) {
    static_assert(std::tuple_size_v<decltype(TextEvidence::Figure::lengths)> == text_places);
    TextEvidence evidence;
    if (documents.empty()) return evidence;
    evidence.terms = weighed_terms(*search.text.plan, hits, search.database.get_doccount());
    EvidenceReader reader(search.text.plan, search.database, search.index.schema);
    for (const std::string_view value : search.values.read(profile_slot(search.index.schema), documents))
        evidence.figures.push_back(reader.read(TextProfile(value)));
    add_from_postings(search, hits, documents, evidence);
    return evidence;
}

std::shared_ptr<const Signal> profile_signal(const TextQuery& text, const Xapian::Database& database,
                                             const Xapian::MSet& hits, const TextWeights& weights,
                                             const Schema& schema) {
    return std::make_shared<ProfileSignal>(text, database, hits, weights, schema);
}

}  // namespace fovea
