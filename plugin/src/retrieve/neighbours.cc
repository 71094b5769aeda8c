// LSH terms vote for a shortlist. Votes cannot tell apart the thousands of figures that are nearly as close
// as the best, so the shortlist is then cut down by sketches, which have a small value of their own.
#include <algorithm>
#include <cmath>

#include "fovea/sketch.h"
#include "query/facets.h"
#include "retrieve/lsh_terms.h"
#include "retrieve/matches.h"
#include "retrieve/retriever.h"

namespace fovea {
namespace {

struct Effort {
    size_t postings;  // For each of a query's signatures, and less if it has many.
    size_t shortlist;
};
constexpr Effort for_pictures{600'000, 8000}, with_regions{350'000, 24'000};
constexpr size_t most_terms = 800;
// Where sketches cannot help, this many of the figures with votes for a region are scored exactly.
constexpr size_t unsketched_regions = 6000;
// Factors on the pointer's weight. A part is (cosine + 1) / 2, so beside cosines it counts twice. Votes are
// noisier than cosines, and beside them it counts twice again.
constexpr double pointer_in_cosines = 2, pointer_in_votes = 4;

template <class Score>
void keep_best(std::vector<Xapian::docid>& documents, size_t count, const Score& score) {
    if (documents.size() <= count) return;
    std::vector<std::pair<float, Xapian::docid>> scored(documents.size());
    for (size_t i = 0; i < scored.size(); ++i) scored[i] = {-score(i), documents[i]};
    std::nth_element(scored.begin(), scored.begin() + count, scored.end());
    documents.resize(count);
    for (size_t i = 0; i < count; ++i) documents[i] = scored[i].second;
}

// Reading the posting lists one by one is much faster than Xapian's OR of hundreds of terms.
class Ballot {
  public:
    Ballot(const Snapshot& index, const std::vector<Vector>& signatures, SignatureKind kind,
           size_t most_postings)
        : index_(index) {
        if (signatures.empty()) return;
        votes_.resize(index.shards.combined.get_lastdocid() + size_t{1});
        const double share = std::min(1.0, 2.0 / signatures.size());
        for (const Vector& signature : signatures) {
            size_t terms = 0;
            size_t postings = 0;
            for (const Probe& probe : probes_for(signature, kind, index.schema)) {
                if (++terms > most_terms * share || postings > most_postings * share) break;
                postings += count(probe);
            }
        }
    }

    float share_of(Xapian::docid document) const { return votes_.empty() ? 0 : votes_[document] / most_; }

    const std::vector<Xapian::docid>& voted() const { return voted_; }

  private:
    size_t count(const Probe& probe) {
        const std::vector<Xapian::Database>& shards = index_.shards.each;
        cell_.clear();
        for (size_t shard = 0; shard < shards.size(); ++shard) {
            for (auto id = shards[shard].postlist_begin(probe.term); id != Xapian::PostingIterator(); ++id) {
                cell_.push_back((*id - 1) * shards.size() + shard + 1);
            }
        }
        // vote = promise^4 * an inverse document frequency
        const float vote = std::pow(probe.promise, 4.F) *
                           std::log1p(static_cast<float>(votes_.size()) / (cell_.size() + 30));
        for (const Xapian::docid id : cell_) {
            if (votes_.at(id) == 0) voted_.push_back(id);
            most_ = std::max(most_, votes_[id] += vote + 1e-6F);
        }
        return cell_.size();
    }

    const Snapshot& index_;
    std::vector<float> votes_;
    std::vector<Xapian::docid> voted_, cell_;
    float most_ = 1e-6F;
};

std::vector<bool> as_bitmap(const Xapian::Database& database, const std::vector<Xapian::docid>& documents) {
    std::vector<bool> bits(database.get_lastdocid() + size_t{1});
    for (const Xapian::docid id : documents) bits.at(id) = true;
    return bits;
}

void apply_filters(const Search& search, std::vector<Xapian::docid>& shortlist) {
    const Xapian::Database& database = search.database;
    if (search.text.is_filtered) {
        const std::vector<bool> allowed = as_bitmap(database, all_matches(database, search.text.query));
        std::erase_if(shortlist, [&](Xapian::docid id) { return !allowed[id]; });
    }
    for (const std::string& term : search.text.hidden_terms) {
        const std::vector<bool> hidden = as_bitmap(database, postings(database, term));
        std::erase_if(shortlist, [&](Xapian::docid id) { return hidden[id]; });
    }
}

// At least `count` documents, if there are so many, which very likely include those most like the examples.
std::vector<Xapian::docid> near_neighbours(Search& search, size_t count) {
    const Snapshot& index = search.index;
    const ImageQuery& query = search.image;
    std::vector<Vector> pictures;
    std::vector<Vector> regions;
    for (const Example& example : query.examples) {
        if (query.ranking == Ranking::fused || example.regions.empty())
            pictures.push_back(example.whole.signature);
        for (const Descriptor& region :
             query.ranking == Ranking::fused ? example.chosen_regions() : example.regions)
            regions.push_back(region.signature);
    }
    const FusionWeights& weights = query.weights;
    // Under `paper` every figure with a pointer comes first.
    const double pointer_weight = query.ranking == Ranking::paper ? 1 : regions.empty() ? 0 : weights.pointer;
    const std::vector<bool> has_pointer =
        pointer_weight > 0 ? as_bitmap(search.database,
                                       postings(search.database, facet_term(index.schema, "pointer", "yes")))
                           : std::vector<bool>();
    const auto pointer_part = [&](Xapian::docid id) {
        return !has_pointer.empty() && has_pointer[id] ? pointer_weight : 0;
    };

    const Effort effort = regions.empty() ? for_pictures : with_regions;
    const Ballot by_picture(index, pictures, SignatureKind::picture, effort.postings);
    const Ballot by_region(index, regions, SignatureKind::region, effort.postings);
    std::vector<Xapian::docid> shortlist = by_picture.voted();
    std::ranges::copy_if(by_region.voted(), std::back_inserter(shortlist),
                         [&](Xapian::docid id) { return by_picture.share_of(id) == 0; });
    apply_filters(search, shortlist);

    // A remote shard sends each value on its own, and all the document's others with it.
    const bool reads_sketches = !index.shards.has_remote && !pictures.empty();
    const size_t listed = reads_sketches ? effort.shortlist : regions.empty() ? 0 : unsketched_regions;
    keep_best(shortlist, std::max(count, listed), [&](size_t i) {
        const Xapian::docid id = shortlist[i];
        return static_cast<float>(weights.picture * by_picture.share_of(id) +
                                  weights.region * by_region.share_of(id) +
                                  pointer_in_votes * pointer_part(id));
    });
    if (!reads_sketches) return shortlist;

    const std::vector<SignComparer> comparers(regions.begin(), regions.end());
    const std::vector<std::string_view> stored = search.values.read(index.schema.shortlist_slot, shortlist);
    keep_best(shortlist, count, [&](size_t i) {
        const Sketch sketch(stored[i]);
        float picture = -1;
        float region = -1;
        for (const Vector& wanted : pictures)
            picture = std::max(picture, sketch.pictures.nearest(wanted).cosine);
        for (const SignComparer& wanted : comparers) region = std::max(region, wanted.nearest(sketch));
        return static_cast<float>(weights.picture * picture + weights.region * region +
                                  pointer_in_cosines * pointer_part(shortlist[i]));
    });
    return shortlist;
}

class NeighbourRetriever final : public Retriever {
  public:
    explicit NeighbourRetriever(Search& search) : search_(search) {}

    // The same set whatever the count, so that pages agree.
    Nomination nominate(size_t /*count*/) override {
        // Sketches know nothing of windows, so more figures must be scored exactly where those count.
        const bool has_windows = std::ranges::any_of(
            search_.image.examples, [](const Example& example) { return !example.windows.empty(); });
        return nominate_set(near_neighbours(search_, size_t{search_.request.depth} * (has_windows ? 3 : 1)),
                            pictures_query(search_), false);
    }

  private:
    Search& search_;
};

}  // namespace

std::unique_ptr<Retriever> neighbour_retriever(Search& search) {
    return std::make_unique<NeighbourRetriever>(search);
}

}  // namespace fovea
