#pragma once

#include <unordered_map>
#include <unordered_set>

#include "fovea/index_writer.h"
#include "update/refresh.h"

namespace fovea {

/// What one run has done to each figure, and the only way in which it changes the index, so that a dry run
/// counts as a real one would.
class Ledger {
  public:
    Ledger(IndexWriter& writer, const IndexOptions& options, IndexReport& report)
        : writer(writer), options(options), report(report) {}

    /// The inputs hold this figure, even if it is refused or left to another shard.
    void see(const std::string& id) { outcomes_.try_emplace(id); }
    bool has_seen(const std::string& id) const { return outcomes_.contains(id); }

    enum class Outcome { added, replaced, unchanged };
    void count(const std::string& id, Outcome outcome);
    /// For a figure that a notice changes, which this run may have counted already.
    void count_amended(const std::string& id);

    void put(PreparedFigure figure);
    /// Counts it, unless a figure of another id has replaced it.
    void remove(const std::string& id, bool is_replaced = false);
    bool has_removed(const std::string& id) const { return removed_.contains(id); }
    void refuse(const std::string& origin, const std::string& cause);
    void pass_over(const std::string& kind);

    /// Whether `--shard` gives this index the article, or the figure that has none.
    bool is_ours(const std::string& name) const {
        return hash_bytes(name) % options.shards == options.shard % options.shards;
    }

    IndexWriter& writer;
    const IndexOptions& options;
    IndexReport& report;

  private:
    std::unordered_map<std::string, std::optional<Outcome>> outcomes_;
    std::unordered_set<std::string> amended_, removed_;
};

}  // namespace fovea
