#pragma once

#include <tbb/concurrent_queue.h>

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

    /// With one job, no thread is started.
    explicit OrderedWork(unsigned jobs) : window_(jobs * size_t{48}) {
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
    void add(std::function<Sequel()> work) {
        if (workers_.empty()) return work()();
        Task task(std::move(work));
        unfinished_.push_back(task.get_future());
        queue_.push(std::move(task));
        // Several at a time, because the caller's thread competes with the workers whenever it wakes.
        if (unfinished_.size() < window_) return;
        unfinished_[window_ / 4].wait();
        for (size_t i = 0; i <= window_ / 4; ++i) finish_oldest();
    }

    void finish() {
        while (!unfinished_.empty()) finish_oldest();
    }

  private:
    using Task = std::packaged_task<Sequel()>;

    void finish_oldest() {
        const Sequel sequel = unfinished_.front().get();
        unfinished_.pop_front();
        sequel();
    }

    size_t window_;
    std::deque<std::future<Sequel>> unfinished_;
    tbb::concurrent_bounded_queue<Task> queue_;
    std::vector<std::jthread> workers_;
};

}  // namespace fovea
