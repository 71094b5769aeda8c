#include "storage/value_cache.h"

#include <algorithm>
#include <mutex>

#include "fovea/bytes.h"

namespace fovea {

// A value stream is several times quicker than opening documents, but only moves forward.
void ValueReader::fetch(Xapian::valueno slot, const std::vector<Xapian::docid>& ascending) {
    constexpr size_t worth_a_search = 50;
    std::unordered_map<Xapian::docid, std::string> sort_keys;
    if (search_sorted_by && ascending.size() > worth_a_search) {
        const Xapian::MSet hits = search_sorted_by(slot);
        for (auto hit = hits.begin(); hit != hits.end(); ++hit) sort_keys[*hit] = hit.get_sort_key();
    }
    std::vector<Xapian::ValueIterator> streams(shards_.size());
    std::vector<bool> is_open(shards_.size());
    const Xapian::ValueIterator end;
    uncached_.assign(ascending.size(), {});
    for (size_t i = 0; i < ascending.size(); ++i) {
        if (const auto sent = sort_keys.find(ascending[i]); sent != sort_keys.end()) {
            uncached_[i] = std::move(sent->second);
            continue;
        }
        const size_t shard = (ascending[i] - 1) % shards_.size();
        const Xapian::docid local = (ascending[i] - 1) / shards_.size() + 1;
        Xapian::ValueIterator& stream = streams[shard];
        if (!is_open[shard]) stream = shards_[shard].valuestream_begin(slot);
        is_open[shard] = true;
        if (stream != end && stream.check(local) && stream != end && stream.get_docid() == local)
            uncached_[i] = *stream;
    }
}

std::vector<std::string_view> ValueReader::read(Xapian::valueno slot,
                                                std::span<const Xapian::docid> documents, bool sealed) {
    const auto key = [&](size_t i) { return std::uint64_t{slot} << 32 | documents[i]; };
    std::vector<std::string_view> values(documents.size());
    std::vector<size_t> missing;
    {
        std::shared_lock<std::shared_mutex> lock;
        if (cache_ != nullptr) lock = std::shared_lock(cache_->mutex);
        for (size_t i = 0; i < documents.size(); ++i) {
            if (cache_ != nullptr) {
                if (const auto found = cache_->values.find(key(i)); found != cache_->values.end()) {
                    values[i] = found->second;
                    __builtin_prefetch(found->second.data());
                    continue;
                }
            }
            missing.push_back(i);
        }
    }
    if (missing.empty()) return values;

    std::ranges::sort(missing, {}, [&](size_t i) { return documents[i]; });
    std::vector<Xapian::docid> ascending(missing.size());
    for (size_t m = 0; m < missing.size(); ++m) ascending[m] = documents[missing[m]];
    fetch(slot, ascending);
    for (size_t m = 0; m < missing.size(); ++m) {
        if (sealed) uncached_[m] = unseal(std::move(uncached_[m]));
        values[missing[m]] = uncached_[m];
    }
    if (cache_ == nullptr) return values;

    constexpr size_t entry_overhead = 96;
    const std::unique_lock lock(cache_->mutex);
    for (size_t m = 0; m < missing.size(); ++m) {
        const size_t size = uncached_[m].size() + entry_overhead;
        if (size > cache_->room) {
            cache_->is_full = true;
            break;
        }
        cache_->room -= size;
        values[missing[m]] =
            cache_->values.try_emplace(key(missing[m]), std::move(uncached_[m])).first->second;
    }
    return values;
}

}  // namespace fovea
