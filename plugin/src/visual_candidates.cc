// Visual terms vote for a shortlist. Votes cannot tell apart the thousands of pictures that are nearly as
// close as the best, so the shortlist is then cut down by picture signatures, which have a small value of
// their own.
#include "visual_candidates.h"

#include <algorithm>
#include <cmath>

#include "fovea/distance.h"
#include "visual_terms.h"

namespace fovea {
namespace {

// For each of a query's signatures, and less if it has many.
constexpr size_t most_terms = 800, most_postings = 500'000;
constexpr size_t shortlist_size = 14'000;
// Only votes tell of regions, so a query that has them needs more scored exactly.
constexpr size_t region_candidates = 6000;
// The cosine between regions that the most votes stand for.
constexpr float full_vote = 0.4F;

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
    Ballot(const Snapshot& index, const std::vector<Signature>& signatures, SignatureKind kind)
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

    /// An empty `allowed` allows all.
    std::vector<Xapian::docid> leaders(size_t count, const std::vector<bool>& allowed) const {
        std::vector<Xapian::docid> found;
        std::ranges::copy_if(voted_, std::back_inserter(found),
                             [&](Xapian::docid id) { return allowed.empty() || allowed[id]; });
        keep_best(found, count, [&](size_t i) { return votes_[found[i]]; });
        return found;
    }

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
    if (filter.empty()) return {};
    Xapian::Enquire enquire(database);
    enquire.set_weighting_scheme(Xapian::BoolWeight());
    enquire.set_query(filter);
    std::vector<bool> matches(database.get_lastdocid() + size_t{1});
    for (const Xapian::docid id : enquire.get_mset(0, database.get_doccount())) matches.at(id) = true;
    return matches;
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
    if (!regions.empty()) count = std::max(count, region_candidates);
    const Ballot by_picture(index, pictures, SignatureKind::picture);
    const Ballot by_region(index, regions, SignatureKind::region);
    const std::vector<bool> allowed = matches_of(index.shards.combined, filter);

    // A remote shard sends each value on its own, and all the document's others with it.
    const size_t listed =
        index.shards.has_remote || pictures.empty() ? count : std::max(count, shortlist_size);
    std::vector<Xapian::docid> shortlist = by_picture.leaders(listed, allowed);
    std::ranges::copy(by_region.leaders(listed, allowed), std::back_inserter(shortlist));
    std::ranges::sort(shortlist);
    shortlist.erase(std::unique(shortlist.begin(), shortlist.end()), shortlist.end());
    if (listed == count) return shortlist;

    const std::vector<std::string_view> stored = values.read(index.schema.shortlist_slot, shortlist);
    keep_best(shortlist, count, [&](size_t i) {
        const std::span signatures(reinterpret_cast<const Signature*>(stored[i].data()),
                                   stored[i].size() / sizeof(Signature));
        float closest = -1;
        for (const Signature& picture : pictures)
            closest = std::max(closest, nearest_signature(picture, signatures).similarity);
        return static_cast<float>(query.weights.picture * closest +
                                  query.weights.region * full_vote * by_region.share_of(shortlist[i]));
    });
    return shortlist;
}

}  // namespace fovea
