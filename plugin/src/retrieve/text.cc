// A search by text has two passes. Xapian's BM25 finds the hits, and the leading ones are scored again by
// BM25F.
#include <algorithm>
#include <utility>

#include "query/facets.h"
#include "rank/gather_evidence.h"
#include "retrieve/matches.h"
#include "storage/date_keys.h"

namespace fovea {
namespace {

using Xapian::Query;

// In a search by text alone, how many of the full matches are scored again, and how many of the others.
constexpr unsigned most_leaders = 100;
// With examples, how many of all the matches.
constexpr size_t most_leaders_with_examples = 200;

struct TextHit {
    Xapian::docid docid = 0;
    float weight = 0;
    std::string id;
};

// The full matches, the other matches, or all of them.
struct Tier {
    Query query;
    double least_score = 0, most_score = 1;
};

std::vector<Tier> tiers_of(const Search& search) {
    const TextQuery& text = search.text;
    if (search.image.reorders() || !text.is_ranked) return {{text.query}};
    if (text.everything_asked.empty()) return {{text.query, 0.5}};
    return {{Query(Query::OP_FILTER, text.query, text.everything_asked), 0.5},
            {Query(Query::OP_AND_NOT, text.query, text.everything_asked), 0, 0.5}};
}

void sort_hits(std::span<TextHit> hits) {
    std::ranges::sort(hits, [](const TextHit& a, const TextHit& b) {
        return std::tie(b.weight, a.id) < std::tie(a.weight, b.id);
    });
}

class TextRetriever final : public Retriever {
  public:
    explicit TextRetriever(Search& search)
        : search_(search),
          order_(search.request.order),
          block_(search.image.reorders() ? std::max(1U, search.request.depth) : text_leaders(search)) {}

    Nomination nominate(size_t count) override {
        Nomination nomination{.population = search_.text.query};
        const auto add_to_total = [&](const Xapian::MSet& matches) {
            nomination.total += matches.get_matches_estimated();
            nomination.total_is_exact = nomination.total_is_exact && matches.get_matches_lower_bound() ==
                                                                         matches.get_matches_upper_bound();
        };
        count = std::max<size_t>(count, 1);
        float best = 0;
        for (const Tier& tier : tiers_of(search_)) {
            if (nomination.documents.size() >= count) {
                // The page is full, and counting all matches costs less than counting the rest.
                const unsigned full = std::exchange(nomination.total, 0);
                add_to_total(count_roughly(search_.database, search_.text.query));
                nomination.total = std::max(nomination.total, full);
                break;
            }
            const Xapian::MSet matches = first_pass(tier.query, count - nomination.documents.size());
            add_to_total(matches);
            if (tier.least_score > 0) nomination.full_matches = nomination.total;
            for (TextHit& hit : ranked(matches)) {
                best = std::max(best, hit.weight);
                const float text = best > 0 ? hit.weight / best : 0;
                nomination.documents.push_back(
                    {hit.docid,
                     static_cast<unsigned>(nomination.ids.size()),
                     tier.least_score + (tier.most_score - tier.least_score) * text,
                     {text}});
                nomination.ids.push_back(std::move(hit.id));
            }
        }
        nomination.total = std::min(nomination.total, search_.database.get_doccount());
        return nomination;
    }

    LeadingHits leading_hits() {
        LeadingHits leading;
        std::vector<Xapian::docid> documents;
        Xapian::MSet matches;
        for (const Tier& tier : tiers_of(search_)) {
            const Xapian::MSet found = first_pass(tier.query, block_);
            if (!found.empty()) matches = found;
            for (auto hit = found.begin(); hit != found.end(); ++hit) {
                documents.push_back(*hit);
                leading.ids.push_back(hit.get_sort_key());
            }
            if (tier.least_score > 0) leading.full_matches = documents.size();
        }
        leading.evidence = gather_evidence(search_, matches, documents);
        return leading;
    }

  private:
    // Whole blocks of block_ hits are fetched, so that every page sees the same order.
    Xapian::MSet first_pass(const Query& query, size_t count) {
        count = (count + block_ - 1) / block_ * block_;
        const Xapian::valueno key = order_slot(order_, search_.index.schema);
        if (order_ != Order::relevance) {
            Xapian::Enquire enquire = boolean_enquire(search_.database, query);
            enquire.set_sort_by_value(key, false);
            return enquire.get_mset(0, count, counted_exactly);
        }
        Xapian::Enquire enquire(search_.database);
        enquire.set_query(search_.text.is_ranked ? query : listing());
        enquire.set_weighting_scheme(text_weighting(search_.request.text_weights));
        enquire.set_sort_by_relevance_then_value(key, false);
        if (search_.index.shards.has_remote) {
            search_.values.search_sorted_by = [enquire, count](Xapian::valueno slot) mutable {
                enquire.set_sort_by_relevance_then_value(slot, false);
                return enquire.get_mset(0, count);
            };
        }
        return enquire.get_mset(0, count, counted_exactly);
    }

    std::vector<TextHit> ranked(const Xapian::MSet& matches) {
        std::vector<TextHit> hits;
        hits.reserve(matches.size());
        for (auto hit = matches.begin(); hit != matches.end(); ++hit) {
            // Rounded to a float, because each shard adds a document's weights in an order of its own.
            hits.push_back({*hit, order_ == Order::relevance ? static_cast<float>(hit.get_weight()) : 1,
                            id_in_key(order_, hit.get_sort_key())});
        }
        if (order_ != Order::relevance) return hits;
        if (search_.text.is_ranked && !hits.empty()) score_again(hits, matches);
        for (size_t first = 0; first < hits.size(); first += block_)
            sort_hits(std::span(hits).subspan(first, std::min(block_, hits.size() - first)));
        return hits;
    }

    // The rest of the first block are put on the scale of the later leaders. Later blocks keep their order,
    // and go on from its lowest score.
    void score_again(std::vector<TextHit>& hits, const Xapian::MSet& matches) {
        const std::span block = std::span(hits).first(std::min(block_, hits.size()));
        std::vector<Xapian::docid> leaders(std::min(block.size(), most_leaders_with_examples));
        for (size_t i = 0; i < leaders.size(); ++i) leaders[i] = hits[i].docid;
        const TextEvidence evidence = gather_evidence(search_, matches, leaders);
        std::vector<float> scores = evidence.scores(search_.request.text_weights);
        const auto ratio = [](float above, float below) { return below > 0 ? above / below : 0; };
        float first_sum = 0, second_sum = 0;
        for (size_t i = leaders.size() / 2; i < leaders.size(); ++i) {
            first_sum += hits[i].weight;
            second_sum += scores[i];
        }
        if (search_.image.reorders()) scores = evidence.scores_beside_examples(search_.request.text_weights);
        const float last_weight = block.back().weight;
        for (size_t i = 0; i < block.size(); ++i)
            block[i].weight = i < scores.size() ? scores[i] : block[i].weight * ratio(second_sum, first_sum);
        const float lowest = std::ranges::min(block, {}, &TextHit::weight).weight;
        for (TextHit& hit : std::span(hits).subspan(block.size()))
            hit.weight = ratio(hit.weight, last_weight) * lowest;
    }

    // Figures with an image weigh 1, and the others 0.
    Query listing() const {
        const Query bonus((new Xapian::FixedWeightPostingSource(1))->release());
        return {Query::OP_AND_MAYBE, search_.text.query,
                Query(Query::OP_FILTER, bonus, Query(has_image_term(search_.index.schema)))};
    }

    Search& search_;
    const Order order_;
    const size_t block_;  // Hits change places only within a block of this many.
};

}  // namespace

size_t text_leaders(const Search& search) {
    return std::clamp(search.request.depth, 1U, most_leaders);
}

std::unique_ptr<Retriever> text_retriever(Search& search) {
    return std::make_unique<TextRetriever>(search);
}

std::vector<LeadingHits> leading_hits(const std::filesystem::path& index,
                                      std::span<const SearchRequest> requests) {
    const Snapshot snapshot(index);
    std::vector<LeadingHits> all;
    for (const SearchRequest& request : requests) {
        const SearchRequest by_text{.text = request.text,
                                    .filters = request.filters,
                                    .image = {Ranking::text},
                                    .text_weights = request.text_weights};
        Search search(snapshot, by_text);
        all.push_back(search.text.is_ranked ? TextRetriever(search).leading_hits() : LeadingHits());
    }
    return all;
}

}  // namespace fovea
