#pragma once

#include <list>
#include <mutex>
#include <string>

namespace fovea::app {

/// The few values that were last asked for. Thread-safe.
template <class Value>
class RecentValues {
  public:
    explicit RecentValues(size_t capacity) : capacity_(capacity) {}

    /// `make` runs without the lock, and may throw.
    template <class Make>
    Value get(const std::string& key, const Make& make) {
        {
            const std::lock_guard lock(mutex_);
            for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
                if (entry->first != key) continue;
                entries_.splice(entries_.begin(), entries_, entry);
                return entry->second;
            }
        }
        Value value = make();
        const std::lock_guard lock(mutex_);
        entries_.emplace_front(key, value);
        if (entries_.size() > capacity_) entries_.pop_back();
        return value;
    }

  private:
    size_t capacity_;
    std::mutex mutex_;
    std::list<std::pair<std::string, Value>> entries_;
};

}  // namespace fovea::app
