#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace fovea {

/// HTTP GET over one connection, with a pause between requests and patience with a busy server.
/// It follows no redirects unless told to. Calls throw Error.
class PoliteClient {
  public:
    explicit PoliteClient(std::chrono::milliseconds pause);

    /// A bearer token, unless it is empty, goes to the host that was asked for and to no other.
    void follow_redirects(const std::string& token);

    std::string get(const std::string& url);
    /// Adds to `file` the bytes that it lacks.
    void download(const std::string& url, const std::filesystem::path& file, std::uint64_t byte_limit);

  private:
    /// `start` readies the destination for an attempt, and returns the offset to ask from.
    void transfer(const std::string& url, const std::function<std::uint64_t(bool may_resume)>& start,
                  const std::function<bool(std::string_view)>& write, std::uint64_t byte_limit);

    std::unique_ptr<void, void (*)(void*)> curl_;
    std::chrono::milliseconds pause_;
    std::chrono::steady_clock::time_point next_request_;
};

}  // namespace fovea
