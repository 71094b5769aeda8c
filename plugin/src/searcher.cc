#include "fovea/searcher.h"

#include <mutex>
#include <utility>

#include "page/page.h"
#include "query/facets.h"
#include "storage/snapshot.h"

namespace fovea {

/// Lends each call a snapshot of its own, since a Xapian database serves one thread at a time.
class Searcher::Pool {
  public:
    Pool(std::filesystem::path index, size_t cache_bytes)
        : index_(std::move(index)), cache_bytes_(cache_bytes) {
        with_snapshot([](const Snapshot&) { return true; });
    }

    template <class Work>
    std::invoke_result_t<Work, const Snapshot&> with_snapshot(const Work& work) {
        constexpr int most_attempts = 20;
        for (int attempt = 1;; ++attempt) {
            std::unique_ptr<Snapshot> snapshot = attempt == 1 ? take() : nullptr;
            const bool was_idle = snapshot != nullptr;
            // A block read while a writer reuses it looks damaged.
            const auto may_be_torn = [&] {
                return attempt < most_attempts && snapshot && !snapshot->shards.is_current();
            };
            try {
                if (was_idle) {
                    snapshot->refresh();
                } else {
                    snapshot = std::make_unique<Snapshot>(index_);
                }
                share_cache(*snapshot);
                auto result = work(*snapshot);
                give_back(std::move(snapshot));
                return result;
            } catch (const RequestError&) {
                give_back(std::move(snapshot));
                throw;
            } catch (const Xapian::DatabaseModifiedError&) {
                if (attempt == most_attempts)
                    throw Error(index_.string() + " changes faster than it can be searched");
            } catch (const Xapian::NetworkError& error) {
                // A server drops connections that lie idle.
                if (!was_idle) throw Error("a shard does not answer: " + error.get_description());
            } catch (const Xapian::Error& error) {
                if (!may_be_torn())
                    throw Error("cannot search " + index_.string() + ": " + error.get_description());
            } catch (const CorruptError& error) {
                if (!may_be_torn()) throw CorruptError(index_.string() + " is damaged: " + error.what());
            }
        }
    }

  private:
    std::unique_ptr<Snapshot> take() {
        std::unique_ptr<Snapshot> snapshot;
        if (const std::lock_guard lock(mutex_); !idle_.empty()) {
            snapshot = std::move(idle_.back());
            idle_.pop_back();
        }
        return snapshot && snapshot->shards.is_current() ? std::move(snapshot) : nullptr;
    }

    void give_back(std::unique_ptr<Snapshot> snapshot) {
        snapshot->cache.reset();
        const std::lock_guard lock(mutex_);
        idle_.push_back(std::move(snapshot));
    }

    // A full cache starts afresh, which costs less than keeping track of what was used last.
    void share_cache(Snapshot& snapshot) {
        std::shared_ptr<ValueCache> stale;
        const std::lock_guard lock(mutex_);
        if (!cache_ || cache_->is_full || cache_revision_ != snapshot.revision) {
            stale = std::exchange(cache_, std::make_shared<ValueCache>(cache_bytes_));
            cache_revision_ = snapshot.revision;
        }
        snapshot.cache = cache_;
    }

    const std::filesystem::path index_;
    const size_t cache_bytes_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Snapshot>> idle_;
    std::shared_ptr<ValueCache> cache_;
    std::string cache_revision_;
};

Searcher::Searcher(const std::filesystem::path& index, size_t cache_bytes)
    : pool_(std::make_unique<Pool>(index, cache_bytes)) {}

Searcher::~Searcher() = default;

SearchResult Searcher::search(const SearchRequest& request) const {
    return pool_->with_snapshot([&](const Snapshot& index) {
        bool is_sure = false;
        const auto run = [&](const SearchRequest& asked) {
            Search search(index, asked);
            is_sure = search.text.suggestion_is_sure;
            Cascade cascade(search, retrievers_for(search));
            return make_page(search, cascade);
        };
        SearchResult result = run(request);
        if (result.total > result.by_meaning || !is_sure) return result;
        SearchRequest respelled = request;
        respelled.text = result.suggestion;
        SearchResult corrected = run(respelled);
        corrected.corrected = corrected.suggestion = respelled.text;
        return corrected.total > corrected.by_meaning ? corrected : result;
    });
}

ImageQuery Searcher::examples_of(const SearchRequest& request) const {
    return pool_->with_snapshot([&](const Snapshot& index) { return index.examples_of(request); });
}

std::optional<StoredFigure> Searcher::find(const std::string& id) const {
    return pool_->with_snapshot([&](const Snapshot& index) { return index.find(id); });
}

std::string Searcher::thumbnail(const std::string& id) const {
    return pool_->with_snapshot([&](const Snapshot& index) { return index.thumbnail(id); });
}

IndexSummary Searcher::summary() const {
    return pool_->with_snapshot([](const Snapshot& index) {
        const Xapian::Database& database = index.shards.combined;
        const auto& [lexicon, supplied] = index.vocabularies;
        return IndexSummary{
            index_format::version,   static_cast<unsigned>(index.shards.each.size()),
            database.get_doccount(), database.get_termfreq(facet_term(index.schema, "pointer", "yes")),
            index.descriptor_model,  lexicon.origin(),
            supplied.origin(),       lexicon.size(),
            supplied.size(),         database.get_termfreq(has_image_term(index.schema))};
    });
}

}  // namespace fovea
