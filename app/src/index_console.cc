#include "index_console.h"

#include <fmt/format.h>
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
            fmt::print(stderr, "\r\033[K{} the figures already indexed: {}",
                       report.refreshed > 0 ? "Redoing" : "Migrating",
                       report.refreshed > 0 ? report.refreshed : report.migrated);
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

std::string passed_over_text(const std::map<std::string, size_t>& kinds) {
    size_t total = 0;
    std::vector<std::string> each;
    for (const auto& [kind, count] : kinds) {
        total += count;
        each.push_back(fmt::format("{} {}", count, printable(kind)));
    }
    return total == 0 ? "0 passed over" : fmt::format("{} passed over ({})", total, fmt::join(each, ", "));
}

void print_summary(const IndexReport& report, bool has_inputs, double seconds) {
    std::vector<std::string> counts;
    if (has_inputs) {
        counts.push_back(fmt::format("{} added, {} replaced, {} unchanged, {} removed, {} refused, {}",
                                     report.added, report.replaced, report.unchanged, report.removed,
                                     report.refused, passed_over_text(report.passed_over)));
    }
    if (report.other_shards > 0)
        counts.push_back(fmt::format("{} left to other shards", report.other_shards));
    if (report.migrated > 0) counts.push_back(fmt::format("{} migrated", report.migrated));
    if (report.refreshed > 0 || !has_inputs) counts.push_back(fmt::format("{} redone", report.refreshed));
    const size_t done = report.indexed + report.refreshed;
    fmt::print(stderr, "{} in {:.2f} s{}\n", fmt::join(counts, ", "), seconds,
               done > 0 ? fmt::format(" ({:.0f} figures a second)", done / seconds) : "");
    for (const auto& [count, note] :
         {std::pair{report.without_image, "of them came without an image, and are found by text alone"},
          {report.kept_pictures,
           "figures keep the pictures that the index had, because the inputs have none for them"},
          {report.retracted, "figures are of retracted articles, and only retracted:yes finds them"},
          {report.outdated, "figures keep parts of an older analysis, because their images are gone"},
          {report.from_thumbnail, "figures were described from their thumbnails"}}) {
        if (count > 0) fmt::print(stderr, "{} {}\n", count, note);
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
    options.on_warning = [&](const std::string& origin, const std::string& cause) {
        bar.clear();
        print_error(origin + ": warning: " + cause);
    };
    if (options.is_dry_run)
        options.on_removal = [](const std::string& id) { fmt::print("{}\n", printable(id)); };
    const IndexReport report = index_figures(index, paths, options);
    bar.clear();
    print_summary(report, !inputs.empty(), seconds_since(start));
    if (options.is_dry_run) fmt::print(stderr, "This was a dry run: nothing has changed.\n");
    if (report.was_stopped) return interrupted;
    return report.refused > 0 ? some_items_failed : succeeded;
}

}  // namespace fovea::app
