#include <algorithm>

#include "checksums.h"
#include "facets.h"
#include "fovea/text_query.h"
#include "hit_details.h"
#include "image_scores.h"
#include "snapshot.h"
#include "visual_candidates.h"

namespace fovea {
namespace {

using Xapian::Query;

constexpr Xapian::doccount counted_exactly = 5000;
// A search by image alone scores every figure up to this many, and candidates from visual terms beyond.
constexpr Xapian::doccount most_scanned = 20'000;

struct Entry {
    RankedDocument document;
    std::string id;
    std::vector<std::string> same_article;
};

class Search {
  public:
    Search(const Snapshot& index, const SearchRequest& request)
        : index_(index),
          database_(index.shards.combined),
          schema_(index.schema),
          request_(request),
          text_(parse_query(request, database_, index.vocabularies, schema_)),
          image_(index.examples_of(request)),
          values_(index.shards.each, index.cache.get()) {}

    SearchResult run() && {
        const size_t wanted =
            std::min<size_t>(size_t{request_.offset} + request_.limit, database_.get_doccount());
        std::vector<Entry> entries = request_.group_by_article ? best_of_articles(wanted) : ranking(wanted);
        entries.resize(std::min(wanted, entries.size()));
        entries.erase(entries.begin(), entries.begin() + std::min<size_t>(request_.offset, entries.size()));
        // Loading a record checks its id too.
        if (!request_.details) check_ids(entries);
        for (auto& [document, id, same_article] : entries) {
            Hit& hit =
                result_.hits.emplace_back(Hit{std::move(id), document.score, document.parts, document.region,
                                              document.panel, std::move(same_article)});
            if (request_.details)
                add_details(
                    hit,
                    index_.load(document.docid, hit.id, index_format::Load::without_segments_and_thumbnail),
                    text_, index_.vocabularies, schema_);
        }
        result_.understood = std::move(text_.understood);
        result_.suggestion = std::move(text_.suggestion);
        return std::move(result_);
    }

  private:
    // At least the first `count` of the ranking, if it is that long.
    std::vector<Entry> ranking(size_t count) {
        if (text_.is_ranked || image_.examples.empty()) return cascade(count);
        return image_.reorders() ? by_image_alone(count) : std::vector<Entry>();
    }

    std::vector<Entry> cascade(size_t count) {
        const size_t depth = std::max(1U, request_.depth);
        const bool is_sharded = index_.shards.each.size() > 1;
        if (image_.reorders() || is_sharded) count = (std::max<size_t>(count, 1) + depth - 1) / depth * depth;
        Xapian::Enquire enquire(database_);
        enquire.set_query(text_.is_ranked ? text_.query : with_images_first(text_.query));
        enquire.set_weighting_scheme(text_weighting(request_.text_weights));
        enquire.set_sort_by_relevance_then_value(schema_.id_slot, false);
        const Xapian::MSet hits = counted_match(enquire, count);
        if (index_.shards.has_remote) {
            values_.search_sorted_by = [enquire, count](Xapian::valueno slot) mutable {
                enquire.set_sort_by_relevance_then_value(slot, false);
                return enquire.get_mset(0, count);
            };
        }
        std::vector<RankedDocument> documents = by_text(hits);
        std::vector<std::string> ids;
        for (auto hit = hits.begin(); hit != hits.end(); ++hit) ids.push_back(hit.get_sort_key());
        if (is_sharded) break_rounded_ties(documents, ids, depth);

        const size_t reranked = image_.reorders() ? std::min(depth, documents.size()) : 0;
        std::vector<RankedDocument> head(documents.begin(), documents.begin() + reranked);
        rank_by_image(head, image_, values_, schema_);
        const double floor = head.empty() ? 1 : head.back().score;
        std::vector<Entry> entries;
        entries.reserve(documents.size());
        for (size_t i = 0; i < documents.size(); ++i) {
            RankedDocument& document = i < reranked ? head[i] : documents[i];
            if (i >= reranked) document.score *= floor;
            entries.push_back({document, std::move(ids[document.text_rank])});
        }
        return entries;
    }

    Query with_images_first(const Query& listing) const {
        const Query bonus((new Xapian::FixedWeightPostingSource(1))->release());
        return {Query::OP_AND_MAYBE, listing, Query(Query::OP_FILTER, bonus, Query(has_image_term(schema_)))};
    }

    // Shards disagree in a weight's last bit. Sorting within fixed blocks keeps pages consistent.
    static void break_rounded_ties(std::vector<RankedDocument>& documents, std::vector<std::string>& ids,
                                   size_t block) {
        for (size_t first = 0; first < documents.size(); first += block) {
            std::sort(documents.begin() + first,
                      documents.begin() + std::min(first + block, documents.size()),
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

    std::vector<Entry> by_image_alone(size_t count) {
        std::vector<RankedDocument> documents;
        for (const Xapian::docid docid : image_candidates()) documents.push_back({docid});
        rank_by_image(documents, image_, values_, schema_);
        // Ties go by id, as in a text search, so all that tie with the last one wanted are needed.
        size_t kept = std::min(count, documents.size());
        while (kept > 0 && kept < documents.size() && documents[kept].score == documents[kept - 1].score)
            ++kept;
        std::vector<Entry> entries;
        for (size_t i = 0; i < kept; ++i) entries.push_back({documents[i]});
        const std::vector<std::string_view> ids = read(schema_.id_slot, entries);
        for (size_t i = 0; i < kept; ++i) entries[i].id = ids[i];
        std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
            return std::tie(b.document.score, a.id) < std::tie(a.document.score, b.id);
        });
        return entries;
    }

    std::vector<Xapian::docid> image_candidates() {
        const bool is_filtered = !text_.understood.empty() || !request_.filters.empty();
        const std::string has_image = has_image_term(schema_);
        Query eligible(Query::OP_FILTER, Query(has_image), text_.query);
        Xapian::Enquire enquire(database_);
        enquire.set_weighting_scheme(Xapian::BoolWeight());
        enquire.set_query(eligible);
        // Visual terms come from signatures, and say nothing of the other descriptors.
        const bool scans_all = request_.exhaustive || !image_.descriptor.empty() ||
                               database_.get_termfreq(has_image) <= most_scanned ||
                               (is_filtered && enquire.get_mset(most_scanned, 1).empty());
        std::vector<Xapian::docid> candidates;
        if (!scans_all) {
            candidates = visual_candidates(index_, values_, image_, is_filtered ? text_.query : Query(),
                                           request_.depth);
        } else if (is_filtered) {
            const Xapian::MSet all = enquire.get_mset(0, database_.get_doccount());
            candidates.assign(all.begin(), all.end());
        } else {
            std::copy(database_.postlist_begin(has_image), database_.postlist_end(has_image),
                      std::back_inserter(candidates));
        }
        if (request_.facets) counted_match(enquire, 0);
        result_.total = candidates.size();
        if (request_.group_by_article) {
            std::vector<std::string_view> articles = values_.read(schema_.article_slot, candidates);
            std::ranges::sort(articles);
            result_.total = std::unique(articles.begin(), articles.end()) - articles.begin();
        }
        result_.total_is_exact = scans_all;
        return candidates;
    }

    // Also fills in the total and the facets.
    Xapian::MSet counted_match(Xapian::Enquire& enquire, size_t count) {
        Xapian::ValueCountMatchSpy facets(schema_.facets_slot);
        Xapian::ValueCountMatchSpy articles(schema_.article_slot);
        if (request_.facets) enquire.add_matchspy(&facets);
        if (request_.group_by_article) enquire.add_matchspy(&articles);
        Xapian::MSet hits = enquire.get_mset(0, std::max<size_t>(count, 1),
                                             request_.facets ? database_.get_doccount() : counted_exactly);
        enquire.clear_matchspies();
        result_.total = hits.get_matches_estimated();
        result_.total_is_exact = hits.get_matches_lower_bound() == hits.get_matches_upper_bound();
        if (request_.facets) result_.facets = count_facets(facets);
        if (articles.get_total() > 0) {
            const std::uint64_t distinct = std::distance(articles.values_begin(), articles.values_end());
            result_.total_is_exact = result_.total_is_exact && articles.get_total() == result_.total;
            result_.total = distinct * result_.total / articles.get_total();
        }
        return hits;
    }

    std::vector<Entry> best_of_articles(size_t wanted) {
        for (size_t count = std::max<size_t>({wanted, request_.depth, 1});; count *= 4) {
            std::vector<Entry> entries = ranking(count);
            const std::vector<std::string_view> articles = read(schema_.article_slot, entries);
            std::vector<Entry> best;
            std::unordered_map<std::string_view, size_t> places;
            for (size_t i = 0; i < entries.size(); ++i) {
                const auto [place, is_new] = places.try_emplace(articles[i], best.size());
                if (is_new) {
                    best.push_back(std::move(entries[i]));
                } else {
                    best[place->second].same_article.push_back(std::move(entries[i].id));
                }
            }
            if (best.size() >= wanted || entries.size() < count) return best;
        }
    }

    void check_ids(const std::vector<Entry>& entries) {
        const std::vector<std::string_view> checksums = read(index_format::checksums_slot, entries);
        for (size_t i = 0; i < entries.size(); ++i) index_format::check_id(entries[i].id, checksums[i]);
    }

    std::vector<std::string_view> read(Xapian::valueno slot, const std::vector<Entry>& entries) {
        std::vector<Xapian::docid> documents(entries.size());
        for (size_t i = 0; i < entries.size(); ++i) documents[i] = entries[i].document.docid;
        return values_.read(slot, documents, slot != schema_.id_slot);
    }

    const Snapshot& index_;
    const Xapian::Database& database_;
    const Schema& schema_;
    const SearchRequest& request_;
    TextQuery text_;
    const ImageQuery image_;
    ValueReader values_;
    SearchResult result_;
};

}  // namespace

SearchResult run_search(const Snapshot& index, const SearchRequest& request) {
    return Search(index, request).run();
}

}  // namespace fovea
