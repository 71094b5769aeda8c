// The figures of which an example is a copy. The words of its blobs vote, and the leaders are verified.
#include <cmath>

#include "fovea/copies.h"
#include "retrieve/anchor_terms.h"
#include "retrieve/matches.h"
#include "retrieve/retriever.h"

namespace fovea {
namespace {

// A word that n figures have gives each 1 / sqrt(n), since plots share a few words by the hundred.
std::vector<Xapian::docid> by_anchor_votes(const Snapshot& index, const SoughtPicture& picture,
                                           size_t count) {
    using Xapian::Query;
    const Xapian::Database& database = index.shards.combined;
    std::vector<std::string> terms;
    for (const auto& entry : picture.words) {
        std::string term = anchor_term(index.schema, entry.word);
        if (terms.empty() || term != terms.back()) terms.push_back(std::move(term));
    }
    // A match brings the frequencies of all its terms in one exchange, where asking would take thousands.
    const Xapian::MSet remote =
        index.shards.has_remote
            ? boolean_enquire(database, Query(Query::OP_OR, terms.begin(), terms.end())).get_mset(0, 1)
            : Xapian::MSet();
    const Xapian::doccount commonest = 200 + database.get_doccount() / 500;
    std::vector<Query> votes;
    for (const std::string& term : terms) {
        const Xapian::doccount figures =
            index.shards.has_remote ? remote.get_termfreq(term) : database.get_termfreq(term);
        if (figures > 0 && figures <= commonest) votes.push_back(Query(term) / std::sqrt(figures));
    }
    Xapian::Enquire enquire(database);
    enquire.set_weighting_scheme(Xapian::CoordWeight());
    enquire.set_query(Query(Query::OP_OR, votes.begin(), votes.end()));
    const Xapian::MSet leaders = enquire.get_mset(0, count);
    return {leaders.begin(), leaders.end()};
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
