#include "rank/cascade.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "rank/fusion.h"

namespace fovea {
namespace {

void require_distinct_ids(const std::vector<Candidate>& candidates) {
    std::unordered_set<std::string_view> ids;
    for (const Candidate& candidate : candidates) {
        if (!ids.insert(candidate.id).second)
            throw Error(fmt::format("the id '{}' is in more than one shard; 'fovea check' lists all such",
                                    candidate.id));
    }
}

}  // namespace

std::vector<Candidate> Cascade::top(size_t count) {
    if (retrievers_.empty()) return {};
    nomination_ = retrievers_[0]->nominate(count);
    const std::vector<RankedDocument>& nominees = nomination_.documents;
    const bool is_set = nomination_.ids.size() < nominees.size();
    const size_t depth = search_.image.reorders() ? std::max(1U, search_.request.depth) : 0;
    const auto split = is_set ? nominees.end() : nominees.begin() + std::min(depth, nominees.size());
    std::vector<RankedDocument> head(nominees.begin(), split);
    std::vector<RankedDocument> tail(split, nominees.end());
    next_rank_ = nominees.size();
    for (size_t i = 1; i < retrievers_.size(); ++i)
        add_nominees(retrievers_[i]->nominate(search_.request.depth), head, tail);
    rank_with_feedback(head, tail);

    // Ties in a set go by id, so all that tie with the last one wanted are needed.
    size_t kept = is_set ? std::min(count, head.size()) : head.size();
    while (kept > 0 && kept < head.size() && head[kept].score == head[kept - 1].score) ++kept;
    std::vector<Candidate> candidates;
    candidates.reserve(kept + tail.size());
    for (size_t i = 0; i < kept; ++i) candidates.push_back({head[i]});
    for (RankedDocument& document : tail) {
        document.score *= head.empty() ? 1 : head.back().score;
        candidates.push_back({document});
    }
    read_ids(candidates);
    if (is_set) {
        std::ranges::sort(candidates, [](const Candidate& a, const Candidate& b) {
            return std::tie(b.document.score, a.id) < std::tie(a.document.score, b.id);
        });
    }
    if (search_.index.shards.each.size() > 1) require_distinct_ids(candidates);
    return candidates;
}

bool Cascade::add_nominees(const Nomination& others, std::vector<RankedDocument>& head,
                           std::vector<RankedDocument>& tail) {
    if (others.documents.empty()) return false;
    std::unordered_map<Xapian::docid, size_t> places;
    for (size_t i = 0; i < head.size(); ++i) places.emplace(head[i].docid, i);
    const size_t before = head.size();
    const std::optional<float> text = search_.is_by_image_alone() ? std::nullopt : std::optional(0.F);
    for (const RankedDocument& nominee : others.documents) {
        const auto [place, is_new] = places.emplace(nominee.docid, head.size());
        if (is_new) head.push_back({nominee.docid, next_rank_++, 0, {text}});
        if (nominee.source) head[place->second].source = nominee.source;
    }
    std::erase_if(tail, [&](const RankedDocument& document) { return places.contains(document.docid); });
    // They are of the first retriever's population, so only a total that counts a shortlist can fall short.
    nomination_.total = std::max<unsigned>(nomination_.total, head.size() + tail.size());
    return head.size() > before;
}

void Cascade::rank_with_feedback(std::vector<RankedDocument>& head, std::vector<RankedDocument>& tail) {
    const ImageQuery& query = search_.image;
    const SearchRequest& request = search_.request;
    rank_by_image(head, query, search_.values, search_.index.schema);
    if (query.ranking != Ranking::fused || query.examples.empty() || request.sources_only) return;
    const bool retrieves = query.weights.caption > 0 && query.descriptor.empty() &&
                           (!nomination_.total_is_exact || head.size() < nomination_.total);
    if (retrieves || request.details) shared_ = shared_concepts(search_, head);
    if (retrieves &&
        add_nominees(
            concept_retriever(search_, shared_, nomination_.population)->nominate(request.depth / 10), head,
            tail))
        rank_by_image(head, query, search_.values, search_.index.schema);
}

void Cascade::read_ids(std::vector<Candidate>& candidates) {
    std::vector<Candidate*> unnamed;
    std::vector<Xapian::docid> docids;
    for (Candidate& candidate : candidates) {
        if (candidate.document.text_rank < nomination_.ids.size()) {
            candidate.id = std::move(nomination_.ids[candidate.document.text_rank]);
        } else {
            unnamed.push_back(&candidate);
            docids.push_back(candidate.document.docid);
        }
    }
    const std::vector<std::string_view> ids =
        search_.values.read(search_.index.schema.id_slot, docids, false);
    for (size_t i = 0; i < ids.size(); ++i) unnamed[i]->id = ids[i];
}

std::vector<std::string_view> read_values(Search& search, Xapian::valueno slot,
                                          std::span<const Candidate> candidates) {
    std::vector<Xapian::docid> docids(candidates.size());
    for (size_t i = 0; i < docids.size(); ++i) docids[i] = candidates[i].document.docid;
    return search.values.read(slot, docids);
}

}  // namespace fovea
