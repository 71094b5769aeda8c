// The figures of which an example is a copy. The words of its blobs vote, and the leaders are verified.
#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "fovea/copies.h"
#include "retrieve/anchor_terms.h"
#include "retrieve/matches.h"
#include "retrieve/retriever.h"

namespace fovea {
namespace {

// A word that n figures have gives each 1 / sqrt(n), since plots share a few words by the hundred.
std::vector<Xapian::docid> by_anchor_votes(const Snapshot& index, const SoughtPicture& picture,
                                           size_t count) {
    const Xapian::Database& database = index.shards.combined;
    const Xapian::doccount commonest = 200 + database.get_doccount() / 500;
    std::unordered_map<Xapian::docid, float> votes;
    for (size_t i = 0; i < picture.words.size(); ++i) {
        if (i > 0 && picture.words[i].word == picture.words[i - 1].word) continue;
        const std::string term = anchor_term(index.schema, picture.words[i].word);
        const Xapian::doccount figures = database.get_termfreq(term);
        if (figures == 0 || figures > commonest) continue;
        for (const Xapian::docid id : postings(database, term))
            votes[id] += 1 / std::sqrt(static_cast<float>(figures));
    }
    std::vector<std::pair<float, Xapian::docid>> order;
    order.reserve(votes.size());
    for (const auto& [id, sum] : votes) order.emplace_back(-sum, id);
    std::vector<Xapian::docid> leaders(std::min(count, order.size()));
    std::ranges::partial_sort(order, order.begin() + leaders.size());
    for (size_t i = 0; i < leaders.size(); ++i) leaders[i] = order[i].second;
    return leaders;
}

class SourceRetriever final : public Retriever {
  public:
    explicit SourceRetriever(Search& search) : search_(search) {}

    // All of them, whatever the count.
    Nomination nominate(size_t /*count*/) override {
        if (!found_) found_ = find_sources();
        return *found_;
    }

  private:
    Nomination find_sources() {
        std::map<Xapian::docid, SourceMatch> sources;
        for (unsigned example = 0; example < search_.image.examples.size(); ++example)
            add_sources(example, sources);

        // Few are verified, so the text and the filters are tested on them alone.
        std::vector<Xapian::docid> docids;
        docids.reserve(sources.size());
        for (const auto& source : sources) docids.push_back(source.first);
        std::vector<std::string> id_terms;
        for (const std::string_view id : search_.values.read(search_.index.schema.id_slot, docids, false))
            id_terms.push_back(index_format::id_term(std::string(id)));
        const Xapian::Query allowed(Xapian::Query::OP_FILTER,
                                    Xapian::Query(Xapian::Query::OP_OR, id_terms.begin(), id_terms.end()),
                                    search_.text.query);
        Nomination nomination = nominate_set(all_matches(search_.database, allowed), allowed, true);
        for (RankedDocument& document : nomination.documents) document.source = sources.at(document.docid);
        return nomination;
    }

    void add_sources(unsigned example, std::map<Xapian::docid, SourceMatch>& sources) const {
        constexpr size_t most_tried = 500, most_failures = 32;
        const SoughtPicture* picture = search_.image.examples[example].picture.get();
        if (picture == nullptr) return;
        size_t failures = 0;
        for (const Xapian::docid id : by_anchor_votes(search_.index, *picture, most_tried)) {
            std::optional<SourceMatch> match = find_copy(*picture, search_.index.analysis_of(id));
            if (!match && ++failures == most_failures) break;
            if (!match) continue;
            match->example = example;
            SourceMatch& best = sources[id];
            if (match->strength > best.strength) best = *match;
        }
    }

    Search& search_;
    std::optional<Nomination> found_;
};

}  // namespace

std::unique_ptr<Retriever> source_retriever(Search& search) {
    return std::make_unique<SourceRetriever>(search);
}

}  // namespace fovea
