#include "value_cache.h"

#include <algorithm>
#include <mutex>

#include "fovea/bytes.h"

namespace fovea {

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

    // A value stream is several times quicker than opening documents, but only moves forward.
    std::ranges::sort(missing, {}, [&](size_t i) { return documents[i]; });
    std::vector<Xapian::ValueIterator> streams;
    for (const Xapian::Database& shard : shards_) streams.push_back(shard.valuestream_begin(slot));
    uncached_.assign(missing.size(), {});
    for (size_t m = 0; m < missing.size(); ++m) {
        const Xapian::docid index = documents[missing[m]] - 1;
        const Xapian::docid local = index / shards_.size() + 1;
        Xapian::ValueIterator& stream = streams[index % shards_.size()];
        const Xapian::ValueIterator end;
        if (stream != end && stream.check(local) && stream != end && stream.get_docid() == local) {
            uncached_[m] = sealed ? unseal(*stream) : *stream;
        }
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
