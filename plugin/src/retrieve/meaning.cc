// The retrievers of users' encoders and vectors.
#include <algorithm>

#include "retrieve/encoded_scan.h"
#include "retrieve/matches.h"

namespace fovea {
namespace {

using Xapian::Query;

std::vector<std::string> ids_of(Search& search, std::span<const Xapian::docid> documents) {
    const std::vector<std::string_view> ids =
        search.values.read(search.index.schema.id_slot, documents, false);
    return {ids.begin(), ids.end()};
}

class NearestRetriever final : public Retriever {
  public:
    NearestRetriever(Search& search, Query population)
        : search_(search), population_(std::move(population)) {}

    Nomination nominate(size_t count) override {
        // Beside another retriever, only the clearly nearest are worth scoring by every signal.
        constexpr size_t most_beside_examples = 100;
        if (!scan_) scan_.emplace(search_, population_);
        const std::vector<Xapian::docid> nearest =
            scan_->nearest(search_.image.reorders() ? most_beside_examples : count);
        Nomination nomination = nominate_set(nearest, population_, true);
        nomination.total = scan_->size();
        nomination.ids = ids_of(search_, nearest);
        for (RankedDocument& document : nomination.documents) document.score = scan_->fuse(document);
        return nomination;
    }

  private:
    Search& search_;
    Query population_;
    std::optional<EncodedScan> scan_;
};

/// Full matches have the scores from 0.5 to 1 and the others those below, as in a search without an encoder.
/// The leaders of each of these tiers are scored again, and the nearest figures join those of the second.
class MeaningRetriever final : public Retriever {
  public:
    explicit MeaningRetriever(Search& search)
        : search_(search), text_(text_retriever(search)), scan_(search, candidates(search)) {
        constexpr size_t most_added = 20;
        const std::vector<Xapian::docid> nearest = scan_.nearest(most_added, scan_.outstanding_score());
        std::vector<std::string> ids = ids_of(search, nearest);
        for (const std::string& id : ids) nearest_query_ |= Query(index_format::id_term(id));
        const TextQuery& text = search.text;
        const Query matching(Query::OP_FILTER, nearest_query_, text.query);
        const std::vector<Xapian::docid> matches = all_matches(search.database, matching);
        const std::vector<Xapian::docid> full =
            text.everything_asked.empty()
                ? matches
                : all_matches(search.database, {Query::OP_FILTER, matching, text.everything_asked});
        for (size_t i = 0; i < nearest.size(); ++i) {
            if (std::ranges::count(full, nearest[i]) > 0) continue;
            RankedDocument document{.docid = nearest[i], .parts = {0.F}};
            document.by_meaning = std::ranges::count(matches, nearest[i]) == 0;
            added_.push_back({document, std::move(ids[i])});
        }
    }

    Nomination nominate(size_t count) override {
        Nomination nomination = text_->nominate(count);
        std::vector<Named> full, partial;
        for (size_t i = 0; i < nomination.documents.size(); ++i) {
            const RankedDocument& document = nomination.documents[i];
            const bool is_full = document.score - document.parts.text.value_or(0) / 2 > 0.25;
            (is_full ? full : partial).push_back({document, std::move(nomination.ids[i])});
        }
        nomination.documents.clear();
        nomination.ids.clear();
        add_tier(std::move(full), {}, 0.5, nomination);
        if (nomination.documents.size() < count) add_tier(std::move(partial), added_, 0, nomination);

        nomination.by_meaning =
            std::ranges::count_if(added_, [](const Named& hit) { return hit.document.by_meaning; });
        nomination.total =
            std::min(nomination.total + nomination.by_meaning, search_.database.get_doccount());
        nomination.population |= nearest_query_;
        return nomination;
    }

  private:
    struct Named {
        RankedDocument document;
        std::string id;
    };

    // An encoder takes "no fracture" for "fracture", so such a query keeps to its own matches.
    static Query candidates(const Search& search) {
        if (std::ranges::any_of(search.text.understood, &Reading::denied)) return search.text.query;
        return search.text.query | parse_conditions(search.request, search.database,
                                                    search.index.vocabularies, search.index.schema);
    }

    void add_tier(std::vector<Named> hits, std::span<const Named> added, double floor,
                  Nomination& nomination) {
        const auto split = hits.begin() + std::min<size_t>(hits.size(), text_leaders(search_));
        std::vector<Named> head(hits.begin(), split);
        const auto holds = [](std::span<const Named> list, const Named& hit) {
            return std::ranges::find(list, hit.id, &Named::id) != list.end();
        };
        for (const Named& hit : added) {
            if (!holds(head, hit)) head.push_back(hit);
        }
        for (Named& hit : head) hit.document.score = floor + scan_.fuse(hit.document) / 2;
        std::ranges::stable_sort(head, std::greater(), [](const Named& hit) { return hit.document.score; });
        const double lowest = head.empty() ? 0 : 2 * (head.back().document.score - floor);
        for (Named& hit : std::span(split, hits.end())) {
            hit.document.score = floor + (hit.document.score - floor) * lowest;
            if (!holds(added, hit)) head.push_back(std::move(hit));
        }
        for (auto& [document, id] : head) {
            document.text_rank = nomination.ids.size();
            nomination.documents.push_back(document);
            nomination.ids.push_back(std::move(id));
        }
    }

    Search& search_;
    std::unique_ptr<Retriever> text_;
    EncodedScan scan_;
    Query nearest_query_;
    std::vector<Named> added_;  ///< The nearest figures, less the full matches.
};

}  // namespace

std::unique_ptr<Retriever> nearest_retriever(Search& search, const Query& population) {
    return std::make_unique<NearestRetriever>(search, population);
}

std::unique_ptr<Retriever> meaning_retriever(Search& search) {
    if (search.text.is_ranked) return std::make_unique<MeaningRetriever>(search);
    const Query has_vector(Query::OP_VALUE_GE, search.index.schema.vector_slot(own_vectors),
                           std::string(1, '\0'));
    return nearest_retriever(search, {Query::OP_FILTER, search.text.query, has_vector});
}

}  // namespace fovea
