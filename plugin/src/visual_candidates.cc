// Visual terms vote for a shortlist. Votes cannot tell apart the thousands of figures that are nearly as
// close as the best, so the shortlist is then cut down by sketches, which have a small value of their own.
#include "visual_candidates.h"

#include <algorithm>
#include <cmath>

#include "facets.h"
#include "fovea/distance.h"
#include "fovea/sketch.h"
#include "visual_terms.h"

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
// What having a pointer is worth, over its weight: a part of a score is half a cosine, and votes are rougher.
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
    Ballot(const Snapshot& index, const std::vector<Signature>& signatures, SignatureKind kind,
           size_t most_postings)
        : index_(index) {
        if (signatures.empty()) return;
        votes_.resize(index.shards.combined.get_lastdocid() + size_t{1});
        const double share = std::min(1.0, 2.0 / signatures.size());
        for (const Signature& signature : signatures) {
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
        // Sharing a small cell says more than sharing a large one.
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

std::vector<bool> matches_of(const Xapian::Database& database, const Xapian::Query& filter) {
    Xapian::Enquire enquire(database);
    enquire.set_weighting_scheme(Xapian::BoolWeight());
    enquire.set_query(filter);
    std::vector<bool> matches(database.get_lastdocid() + size_t{1});
    for (const Xapian::docid id : enquire.get_mset(0, database.get_doccount())) matches.at(id) = true;
    return matches;
}

std::vector<bool> having_a_pointer(const Snapshot& index) {
    const Xapian::Database& database = index.shards.combined;
    const std::string term = facet_term(index.schema, "pointer", "yes");
    std::vector<bool> has(database.get_lastdocid() + size_t{1});
    for (auto id = database.postlist_begin(term); id != Xapian::PostingIterator(); ++id) has.at(*id) = true;
    return has;
}

}  // namespace

std::vector<Xapian::docid> visual_candidates(const Snapshot& index, ValueReader& values,
                                             const ImageQuery& query, const Xapian::Query& filter,
                                             size_t count) {
    std::vector<Signature> pictures;
    std::vector<Signature> regions;
    for (const Example& example : query.examples) {
        if (query.ranking == Ranking::fused || example.regions.empty())
            pictures.push_back(example.whole.signature);
        for (const Descriptor& region : example.regions) regions.push_back(region.signature);
    }
    const FusionWeights& weights = query.weights;
    // Under `paper` every figure with a pointer comes first.
    const double pointer_weight = query.ranking == Ranking::paper ? 1 : regions.empty() ? 0 : weights.pointer;
    const std::vector<bool> has_pointer = pointer_weight > 0 ? having_a_pointer(index) : std::vector<bool>();
    const auto pointer_part = [&](Xapian::docid id) {
        return !has_pointer.empty() && has_pointer[id] ? pointer_weight : 0;
    };

    const Effort effort = regions.empty() ? for_pictures : with_regions;
    const Ballot by_picture(index, pictures, SignatureKind::picture, effort.postings);
    const Ballot by_region(index, regions, SignatureKind::region, effort.postings);
    std::vector<Xapian::docid> shortlist = by_picture.voted();
    std::ranges::copy_if(by_region.voted(), std::back_inserter(shortlist),
                         [&](Xapian::docid id) { return by_picture.share_of(id) == 0; });
    if (!filter.empty()) {
        const std::vector<bool> allowed = matches_of(index.shards.combined, filter);
        std::erase_if(shortlist, [&](Xapian::docid id) { return !allowed[id]; });
    }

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
    const std::vector<std::string_view> stored = values.read(index.schema.shortlist_slot, shortlist);
    keep_best(shortlist, count, [&](size_t i) {
        const Sketch sketch(stored[i]);
        float picture = -1;
        float region = -1;
        for (const Signature& wanted : pictures)
            picture = std::max(picture, nearest_signature(wanted, sketch.pictures).similarity);
        for (const SignComparer& wanted : comparers)
            region = std::max(region, wanted.nearest(sketch.regions));
        return static_cast<float>(weights.picture * picture + weights.region * region +
                                  pointer_in_cosines * pointer_part(shortlist[i]));
    });
    return shortlist;
}

}  // namespace fovea
