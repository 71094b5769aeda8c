#pragma once

#include <tbb/concurrent_queue.h>
#include <tbb/info.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <future>
#include <thread>
#include <vector>

namespace fovea {

/// Runs work on several threads, and what must follow each piece on the caller's, in the order given. The
/// result therefore never depends on the number of threads. TBB's pipeline would need readers that can be
/// pulled from.
class OrderedWork {
  public:
    using Sequel = std::function<void()>;

    /// No jobs means one for each core. With one, no thread is started.
    explicit OrderedWork(unsigned jobs) {
        jobs = jobs == 0 ? tbb::info::default_concurrency() : std::min(jobs, 256U);
        window_ = jobs * size_t{48};
        for (unsigned i = 0; jobs > 1 && i < jobs; ++i) {
            workers_.emplace_back([this] {
                for (Task task; queue_.pop(task), task.valid();) task();
            });
        }
    }

    /// Drops the work that has not started.
    ~OrderedWork() {
        for (Task dropped; queue_.try_pop(dropped);) {
        }
        for (size_t i = 0; i < workers_.size(); ++i) queue_.push(Task());
    }

    /// Waits while too much is unfinished. Throws what earlier work or its sequel threw.
    /// `text_bytes` bounds the memory of waiting results, which is some fifty times that of their text.
    void add(std::function<Sequel()> work, size_t text_bytes = 0) {
        if (workers_.empty()) return work()();
        if ((text_since_idle_ += text_bytes) > most_text) {
            finish();
            text_since_idle_ = text_bytes;
        }
        Task task(std::move(work));
        unfinished_.push_back(task.get_future());
        queue_.push(std::move(task));
        // Several at a time, because the caller's thread competes with the workers whenever it wakes.
        if (unfinished_.size() < window_) return;
        unfinished_[window_ / 4].wait();
        for (size_t i = 0; i <= window_ / 4; ++i) finish_oldest();
    }

    /// A sequel that needs no work, but must wait for its turn.
    void add_sequel(Sequel sequel) {
        add([sequel = std::move(sequel)] { return sequel; });
    }

    void finish() {
        while (!unfinished_.empty()) finish_oldest();
    }

  private:
    using Task = std::packaged_task<Sequel()>;
    static constexpr size_t most_text = 4'000'000;

    void finish_oldest() {
        const Sequel sequel = unfinished_.front().get();
        unfinished_.pop_front();
        sequel();
    }

    size_t window_ = 0, text_since_idle_ = 0;
    std::deque<std::future<Sequel>> unfinished_;
    tbb::concurrent_bounded_queue<Task> queue_;
    std::vector<std::jthread> workers_;
};

}  // namespace fovea
