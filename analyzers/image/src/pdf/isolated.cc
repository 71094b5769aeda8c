#include "fovea/isolated.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <system_error>

#include "fovea/error.h"

namespace fovea {
namespace {

/// The last byte that the child sends. The result or the cause comes before it.
enum ChildStatus : char { gave_result, gave_cause, lacked_memory };
constexpr int result_pipe = 3;

void send_to_parent(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(result_pipe, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) _exit(EXIT_FAILURE);
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
}

/// Never raises a limit that the user has set.
void lower_limit(int resource, rlim_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(limit.rlim_cur, value);
    setrlimit(resource, &limit);
}

[[noreturn]] void be_child(const std::function<std::string()>& work, int pipe, int seconds,
                           rlim_t address_space) {
    // It must not hold the index's lock or a client's socket, nor outlive its parent, nor print.
    dup2(pipe, result_pipe);
    close_range(result_pipe + 1, ~0U, 0);
    const int nowhere = open("/dev/null", O_RDWR);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    for (const int fatal : {SIGXCPU, SIGALRM, SIGSEGV, SIGBUS, SIGABRT, SIGFPE}) std::signal(fatal, SIG_DFL);
    // What Ctrl-C means is for the parent to decide.
    std::signal(SIGINT, SIG_IGN);
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, seconds);
    lower_limit(RLIMIT_AS, address_space);
    alarm(10 * seconds);  // For one that waits and uses no time.
    char status = gave_result;
    try {
        send_to_parent(work());
    } catch (const std::bad_alloc&) {
        status = lacked_memory;
    } catch (const std::exception& error) {
        send_to_parent(error.what());
        status = gave_cause;
    }
    send_to_parent({&status, 1});
    _exit(EXIT_SUCCESS);
}

}  // namespace

std::string run_isolated(const std::function<std::string()>& work, std::string_view kind, int seconds,
                         std::uint64_t bytes) {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    int ends[2] = {-1, -1};
    const pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0) be_child(work, ends[1], seconds, pages * sysconf(_SC_PAGESIZE) + bytes);
    const int failure = errno;
    close(ends[1]);
    std::string answer;
    char block[1 << 16];
    for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(read(ends[0], block, sizeof block))) > 0;)
        answer.append(block, count);
    close(ends[0]);
    if (child < 0)
        throw Error("cannot start a process to read it: " + std::generic_category().message(failure));
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));

    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGXCPU || WTERMSIG(status) == SIGALRM))
        throw Error(fmt::format("it is over the limit of {} seconds for {}", seconds, kind));
    // Poppler aborts when it cannot allocate, so a crash may mean either.
    if (status != 0 || answer.empty() || answer.back() > gave_cause)
        throw Error(fmt::format("it is damaged, or over the limit of {} MB of memory for {}",
                                bytes / 1'000'000, kind));
    const bool has_failed = answer.back() == gave_cause;
    answer.pop_back();
    if (has_failed) throw Error(answer);
    return answer;
}

}  // namespace fovea
