#pragma once

#include <xapian.h>

#include <array>
#include <filesystem>
#include <vector>

namespace fovea {

/// The databases behind an index folder or a stub file, each open on its own, because Xapian shows only the
/// first one's metadata once they are combined.
class Shards {
  public:
    /// An index of an older format opens only to be migrated or described.
    enum class Formats { current, released };

    /// Throws Error, naming the shard, if one cannot be opened, is no Fovea index, is listed twice, or has
    /// another Recipe than the first.
    explicit Shards(const std::vector<std::filesystem::path>& indexes, Formats formats = Formats::current);
    explicit Shards(const std::filesystem::path& index, Formats formats = Formats::current)
        : Shards(std::vector{index}, formats) {}

    /// False once a path may lead to other files: after a commit, a replica's full copy, a rebuild, or a link
    /// that points elsewhere.
    bool is_current() const;
    /// Throws as the constructor does.
    void check_agreement() const;

    std::vector<Xapian::Database> each;
    std::vector<std::string> names;
    std::vector<std::filesystem::path> folders;  ///< Canonical. Empty for a remote shard.
    Xapian::Database combined;
    bool has_remote = false;

  private:
    void add(const std::filesystem::path& path, int depth);
    void add_remote(const std::string& address);

    /// Device, inode, and the seconds and nanoseconds of the last change.
    using FileState = std::array<std::int64_t, 4>;
    static FileState state_of(const std::filesystem::path& path);

    Formats formats_;
    std::vector<std::pair<std::filesystem::path, FileState>> watched_;
};

}  // namespace fovea
