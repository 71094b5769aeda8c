#include "fovea/index_figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "fovea/read_figures.h"
#include "fovea/schema.h"
#include "index_folder.h"
#include "ordered_work.h"
#include "refresh.h"
#include "source_analysis.h"

namespace fovea {
namespace {

class IndexRun {
  public:
    IndexRun(IndexWriter& writer, const IndexOptions& options, AnalysisOptions settings, IndexReport& report)
        : writer_(writer),
          options_(options),
          settings_(std::move(settings)),
          report_(report),
          work_(options.jobs) {}

    void read(const std::vector<std::filesystem::path>& inputs) {
        read_figures(inputs, {[&](SourceFigure&& source) { add(std::move(source)); },
                              [&](const std::string& origin, const std::string& cause) {
                                  work_.add_sequel(refusal(origin, cause));
                              },
                              {},
                              {},
                              [&](const SourceArticle& read) {
                                  const std::string article = read.id;
                                  const std::vector<std::string> ids = read.figure_ids;
                                  if (is_ours(article))
                                      work_.add_sequel([this, article, ids] { remove_others(article, ids); });
                              }});
        work_.finish();
        if (options_.prunes && report_.refused == 0) remove_unseen();
    }

  private:
    // An article's figures stay together, so that its shard can tell when it has lost one.
    bool is_ours(const std::string& article) const {
        return hash_bytes(article) % options_.shards == options_.shard % options_.shards;
    }

    void add(SourceFigure&& source) {
        const Figure& figure = source.figure;
        if (!is_ours(figure.article.empty() ? figure.id : figure.article)) {
            ++report_.other_shards;
            return report_progress(options_, report_);
        }
        if (options_.prunes) seen_.insert(figure.id);
        const Provenance provenance{
            fmt::format("{:016x}", hash_bytes(figure_to_json(figure) + source.image_stamp)),
            source.from_whole_article};
        if (writer_.has_stamp(provenance.stamp)) {
            ++report_.unchanged;
            return report_progress(options_, report_);
        }
        const size_t bytes = text_bytes(figure);
        work_.add([this, source = std::move(source), provenance] { return analyse(source, provenance); },
                  bytes);
    }

    OrderedWork::Sequel analyse(const SourceFigure& source, const Provenance& provenance) {
        try {
            const auto prepared = std::make_shared<PreparedFigure>(
                writer_.prepare(source.figure, analyze_source(source, source.figure, settings_), provenance));
            return [this, prepared, has_image = static_cast<bool>(source.load_image)] {
                writer_.put(std::move(*prepared));
                writer_.commit_if_due();
                ++report_.indexed;
                report_.without_image += has_image ? 0 : 1;
                report_progress(options_, report_);
            };
        } catch (const std::exception& error) {
            return refusal(source.origin, cause_of(source.figure, error));
        }
    }

    OrderedWork::Sequel refusal(const std::string& origin, const std::string& cause) {
        return [this, origin, cause] {
            ++report_.refused;
            if (options_.on_refusal) options_.on_refusal(origin, cause);
            report_progress(options_, report_);
        };
    }

    void remove_unseen() {
        const Xapian::Database& database = writer_.database();
        const Xapian::valueno slot = Schema().id_slot;
        std::vector<std::string> unseen;
        std::copy_if(database.valuestream_begin(slot), database.valuestream_end(slot),
                     std::back_inserter(unseen), [&](const std::string& id) { return !seen_.contains(id); });
        for (const std::string& id : unseen) {
            report_.removed += writer_.remove(id) ? 1 : 0;
            writer_.commit_if_due();
            report_progress(options_, report_);
        }
    }

    void remove_others(const std::string& article, const std::vector<std::string>& kept) {
        for (const std::string& id : writer_.figures_of(article, true)) {
            if (std::ranges::find(kept, id) == kept.end()) report_.removed += writer_.remove(id) ? 1 : 0;
        }
    }

    IndexWriter& writer_;
    const IndexOptions& options_;
    const AnalysisOptions settings_;
    IndexReport& report_;
    std::unordered_set<std::string> seen_;
    OrderedWork work_;
};

}  // namespace

IndexReport index_figures(const std::filesystem::path& index,
                          const std::vector<std::filesystem::path>& inputs, const IndexOptions& options) try {
    if (options.shards == 0 || options.shard > options.shards) {
        throw RequestError(fmt::format("there is no shard {} of {}", options.shard, options.shards));
    }
    if (options.prunes && inputs.empty())
        throw RequestError("pruning to no inputs would remove every figure");
    const auto is_there = [](const std::filesystem::path& input) { return std::filesystem::exists(input); };
    if (!inputs.empty() && std::ranges::none_of(inputs, is_there) && is_vacant(index))
        throw Error(fmt::format("cannot read {}: there is no such file or folder", inputs[0].string()));
    IndexWriter writer(index,
                       inputs.empty() ? IndexWriter::IfMissing::refuse : IndexWriter::IfMissing::create);
    IndexReport report;
    std::optional<AnalysisOptions> settings;
    try {
        settings = refresh(writer, options, report);
        IndexRun(writer, options, *settings, report).read(inputs);
        if (settings->selector == RegionSelector::kim) reselect_regions(writer, options, report);
    } catch (const Stopped&) {
        // Half a refresh is dropped, not committed.
        if (!settings) return {.was_stopped = true};
        report.was_stopped = true;
    }
    writer.commit();
    return report;
} catch (const CorruptError& error) {
    throw CorruptError(index.string() + " is damaged: " + error.what());
}

}  // namespace fovea
