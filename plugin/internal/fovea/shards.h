#pragma once

#include <xapian.h>

#include <filesystem>
#include <vector>

namespace fovea {

/// The databases behind an index folder or a stub file, each open on its own, because Xapian shows only the
/// first one's metadata once they are combined.
class Shards {
  public:
    /// Throws Error, naming the shard, if one cannot be opened, is no Fovea index, or was built with other
    /// models or vocabularies than the first.
    explicit Shards(const std::vector<std::filesystem::path>& indexes);
    explicit Shards(const std::filesystem::path& index) : Shards(std::vector{index}) {}

    /// False once a path may lead to other files: after a commit, a replica's full copy or a rebuild.
    bool is_current() const;
    /// Throws as the constructor does.
    void check_agreement() const;

    std::vector<Xapian::Database> each;
    std::vector<std::string> names;
    Xapian::Database combined;
    bool has_remote = false;

  private:
    void add(const std::filesystem::path& path, int depth);
    void add_remote(const std::string& address);

    std::vector<std::pair<std::filesystem::path, std::filesystem::file_time_type>> watched_;
};

}  // namespace fovea
