#include <algorithm>

#include "query/facets.h"
#include "rank/fusion.h"
#include "retrieve/retriever.h"

namespace fovea {
namespace {

using Xapian::Query;

// Shards disagree in a weight's last bit, so ties are sorted again after rounding. Sorting within fixed
// blocks keeps pages consistent.
void break_rounded_ties(Nomination& nomination, size_t block) {
    std::vector<RankedDocument>& documents = nomination.documents;
    std::vector<std::string>& ids = nomination.ids;
    for (size_t first = 0; first < documents.size(); first += block) {
        std::sort(documents.begin() + first, documents.begin() + std::min(first + block, documents.size()),
                  [&](const RankedDocument& a, const RankedDocument& b) {
                      return std::tie(b.score, ids[a.text_rank]) < std::tie(a.score, ids[b.text_rank]);
                  });
    }
    std::vector<std::string> sorted;
    for (RankedDocument& document : documents) {
        sorted.push_back(std::move(ids[document.text_rank]));
        document.text_rank = sorted.size() - 1;
    }
    ids = std::move(sorted);
}

class TextRetriever final : public Retriever {
  public:
    explicit TextRetriever(Search& search) : search_(search) {}

    Nomination nominate(size_t count) override {
        constexpr Xapian::doccount counted_exactly = 5000;
        const Shards& shards = search_.index.shards;
        const size_t depth = std::max(1U, search_.request.depth);
        const bool is_sharded = shards.each.size() > 1;
        count = std::max<size_t>(count, 1);
        if (search_.image.reorders() || is_sharded) count = (count + depth - 1) / depth * depth;

        Xapian::Enquire enquire(search_.database);
        enquire.set_query(search_.text.is_ranked ? search_.text.query : listing());
        enquire.set_weighting_scheme(text_weighting(search_.request.text_weights));
        enquire.set_sort_by_relevance_then_value(search_.index.schema.id_slot, false);
        const Xapian::MSet hits = enquire.get_mset(0, count, counted_exactly);
        if (shards.has_remote) {
            search_.values.search_sorted_by = [enquire, count](Xapian::valueno slot) mutable {
                enquire.set_sort_by_relevance_then_value(slot, false);
                return enquire.get_mset(0, count);
            };
        }
        Nomination nomination{by_text(hits),
                              {},
                              search_.text.query,
                              hits.get_matches_estimated(),
                              hits.get_matches_lower_bound() == hits.get_matches_upper_bound()};
        for (auto hit = hits.begin(); hit != hits.end(); ++hit) nomination.ids.push_back(hit.get_sort_key());
        if (is_sharded) break_rounded_ties(nomination, depth);
        return nomination;
    }

  private:
    // Figures with an image weigh 1, and the others 0.
    Query listing() const {
        const Query bonus((new Xapian::FixedWeightPostingSource(1))->release());
        return {Query::OP_AND_MAYBE, search_.text.query,
                Query(Query::OP_FILTER, bonus, Query(has_image_term(search_.index.schema)))};
    }

    Search& search_;
};

}  // namespace

std::unique_ptr<Retriever> text_retriever(Search& search) {
    return std::make_unique<TextRetriever>(search);
}

}  // namespace fovea
