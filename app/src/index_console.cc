#include "index_console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

#include "fovea/read_figures.h"
#include "terminal.h"

namespace fs = std::filesystem;

namespace fovea::app {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> stop_requested = false;

void request_stop(int signal) {
    stop_requested = true;
    // A second one ends the process at once.
    std::signal(signal, SIG_DFL);
}

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

class ProgressBar {
  public:
    explicit ProgressBar(const std::vector<fs::path>& inputs) {
        // Indexing need not wait for the total, which a second reading finds. A pipe cannot be read twice.
        const auto is_repeatable = [](const fs::path& input) {
            return fs::is_regular_file(input) || fs::is_directory(input);
        };
        if (is_shown_ && std::ranges::all_of(inputs, is_repeatable)) {
            counter_ = std::jthread([this, inputs](const std::stop_token& stop) { count(inputs, stop); });
        }
    }
    ~ProgressBar() { clear(); }

    void draw(const IndexReport& report) {
        if (!is_shown_ || seconds_since(drawn_) < 0.1) return;
        drawn_ = Clock::now();
        const size_t done = report.indexed + report.unchanged + report.refused + report.other_shards;
        const size_t total = total_;
        if (done == 0) {
            fmt::print(stderr, "\r\033[KRedoing the figures already indexed: {}", report.refreshed);
        } else if (total == 0) {
            fmt::print(stderr, "\r\033[K{} figures", done);
        } else {
            const std::string bar(std::min(done, total) * 30 / total, '#');
            fmt::print(stderr, "\r\033[K[{:30}] {} of {} figures, {:.0f} a second", bar, done, total,
                       done / seconds_since(start_));
        }
    }

    void clear() const {
        if (is_shown_) std::fputs("\r\033[K", stderr);
    }

  private:
    void count(const std::vector<fs::path>& inputs, const std::stop_token& stop) {
        size_t found = 0;
        const auto add_one = [&](auto&&...) {
            if (stop.stop_requested()) throw std::runtime_error("no longer needed");
            ++found;
        };
        try {
            read_figures(inputs, {add_one, add_one});
            total_ = found;
        } catch (const std::exception&) {
            total_ = 0;
        }
    }

    const bool is_shown_ = isatty(STDERR_FILENO) != 0;
    const Clock::time_point start_ = Clock::now();
    Clock::time_point drawn_ = start_;
    std::atomic<size_t> total_ = 0;
    std::jthread counter_;
};

void print_summary(const IndexReport& report, double seconds) {
    std::string line = fmt::format("{} indexed", report.indexed);
    for (const auto& [count, what] : {std::pair{report.unchanged, "unchanged"},
                                      {report.refreshed, "redone"},
                                      {report.removed, "removed"},
                                      {report.refused, "refused"},
                                      {report.other_shards, "left to other shards"}}) {
        if (count > 0) line += fmt::format(", {} {}", count, what);
    }
    line += fmt::format(" in {:.2f} s", seconds);
    if (const size_t done = report.indexed + report.refreshed; done > 0)
        line += fmt::format(" ({:.0f} figures a second)", done / seconds);
    fmt::print(stderr, "{}\n", line);
    if (report.without_image > 0)
        fmt::print(stderr, "{} of them came without an image, and are found by text alone\n",
                   report.without_image);
    if (report.from_thumbnail > 0) {
        fmt::print(stderr, "{} figures were described from their thumbnails, because their images are gone\n",
                   report.from_thumbnail);
    }
    if (report.was_stopped) fmt::print(stderr, "Stopped. Run the same command to carry on.\n");
}

}  // namespace

Status index_on_console(const std::string& index, const std::vector<std::string>& inputs,
                        IndexOptions options) {
    std::signal(SIGINT, request_stop);
    std::signal(SIGTERM, request_stop);
    const std::vector<fs::path> paths(inputs.begin(), inputs.end());
    const Clock::time_point start = Clock::now();
    ProgressBar bar(paths);
    options.stop = &stop_requested;
    options.on_progress = [&](const IndexReport& report) { bar.draw(report); };
    options.on_refusal = [&](const std::string& origin, const std::string& cause) {
        bar.clear();
        print_error(origin + ": " + cause);
    };
    const IndexReport report = index_figures(index, paths, options);
    bar.clear();
    print_summary(report, seconds_since(start));
    if (report.was_stopped) return interrupted;
    if (options.prunes && report.refused > 0)
        print_error("nothing was pruned, because what was refused may hold figures");
    return report.refused > 0 ? some_items_failed : succeeded;
}

}  // namespace fovea::app
