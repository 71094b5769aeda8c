#pragma once

#include <algorithm>
#include <ctime>
#include <vector>

namespace fovea::bench {

/// The thread's processor time, which other work on the machine disturbs less than the clock.
inline double thread_milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// The median of `runs` runs, after one to warm up.
template <class Work>
double milliseconds(const Work& work, int runs = 3) {
    work();
    std::vector<double> times(runs);
    for (double& time : times) {
        const double start = thread_milliseconds();
        work();
        time = thread_milliseconds() - start;
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

}  // namespace fovea::bench
