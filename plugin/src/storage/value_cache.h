#pragma once

#include <xapian.h>

#include <atomic>
#include <functional>
#include <shared_mutex>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace fovea {

/// Values of one revision of an index, shared by the threads that search it. Entries are never evicted, so
/// views of its values last as long as it does.
struct ValueCache {
    explicit ValueCache(size_t capacity) : room(capacity) {}

    std::shared_mutex mutex;
    std::unordered_map<std::uint64_t, std::string> values;
    size_t room;
    std::atomic<bool> is_full = false;
};

/// Reads one value of many documents.
class ValueReader {
  public:
    /// `cache` may be null.
    ValueReader(std::span<const Xapian::Database> shards, ValueCache* cache)
        : shards_(shards), cache_(cache) {}

    /// In the order of `documents`, which are numbered as the combined shards number them. The views last
    /// until the next call. Sealed values are checked and unsealed.
    std::vector<std::string_view> read(Xapian::valueno slot, std::span<const Xapian::docid> documents,
                                       bool sealed = true);

    /// Optional. Repeats the search that found the documents, with a slot as its sort key. A remote shard
    /// sends sort keys with its hits, but other values only one document at a time.
    std::function<Xapian::MSet(Xapian::valueno)> search_sorted_by;

  private:
    void fetch(Xapian::valueno slot, const std::vector<Xapian::docid>& ascending);

    std::span<const Xapian::Database> shards_;
    ValueCache* cache_;
    std::vector<std::string> uncached_;
};

}  // namespace fovea
