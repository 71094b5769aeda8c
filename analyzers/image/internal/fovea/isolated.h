#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace fovea {

/// Runs `work` in a forked process that may use so much processor time and so many more bytes, and returns
/// its result. Throws Error if it throws, crashes or passes a limit; `kind`, such as "a PDF", names the
/// limit. Other threads do not exist there, so `work` must take no lock that they use, be it that of a local
/// static.
std::string run_isolated(const std::function<std::string()>& work, std::string_view kind, int seconds,
                         std::uint64_t bytes);

}  // namespace fovea
