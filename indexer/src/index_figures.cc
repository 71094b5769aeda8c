#include "fovea/index_figures.h"

#include <fmt/core.h>
#include <tbb/info.h>

#include <algorithm>

#include "fovea/read_figures.h"
#include "ordered_work.h"
#include "refresh.h"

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
                                  in_turn(refusal(origin, cause));
                              },
                              [&](const std::string& article, const std::vector<std::string>& ids) {
                                  if (is_ours(article))
                                      in_turn([this, article, ids] { remove_others(article, ids); });
                              }});
        work_.finish();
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
        const Provenance provenance{
            fmt::format("{:016x}", hash_bytes(figure_to_json(figure) + source.image_stamp)),
            source.from_whole_article};
        if (writer_.has_stamp(provenance.stamp)) {
            ++report_.unchanged;
            return report_progress(options_, report_);
        }
        work_.add([this, source = std::move(source), provenance] { return analyse(source, provenance); });
    }

    OrderedWork::Sequel analyse(const SourceFigure& source, const Provenance& provenance) {
        try {
            const std::optional<std::string> image =
                source.load_image ? std::optional(source.load_image()) : std::nullopt;
            const auto prepared = std::make_shared<PreparedFigure>(
                writer_.prepare(source.figure, analyze_figure(source.figure, image, settings_), provenance));
            return [this, prepared] {
                writer_.put(std::move(*prepared));
                writer_.commit_if_due();
                ++report_.indexed;
                report_progress(options_, report_);
            };
        } catch (const std::exception& error) {
            const std::string& image = source.figure.image;
            const bool names_image =
                image.empty() || std::string_view(error.what()).find(image) != std::string_view::npos;
            return refusal(source.origin, fmt::format("{}: {}{}", source.figure.id.substr(0, 200),
                                                      names_image ? "" : image + ": ", error.what()));
        }
    }

    OrderedWork::Sequel refusal(const std::string& origin, const std::string& cause) {
        return [this, origin, cause] {
            ++report_.refused;
            if (options_.on_refusal) options_.on_refusal(origin, cause);
            report_progress(options_, report_);
        };
    }

    void in_turn(OrderedWork::Sequel sequel) {
        work_.add([sequel = std::move(sequel)] { return sequel; });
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
    OrderedWork work_;
};

}  // namespace

IndexReport index_figures(const std::filesystem::path& index,
                          const std::vector<std::filesystem::path>& inputs, const IndexOptions& options) {
    if (options.shards == 0 || options.shard > options.shards) {
        throw RequestError(fmt::format("there is no shard {} of {}", options.shard, options.shards));
    }
    IndexOptions chosen = options;
    chosen.jobs = options.jobs == 0 ? tbb::info::default_concurrency() : std::min(options.jobs, 256U);
    IndexWriter writer(index,
                       inputs.empty() ? IndexWriter::IfMissing::refuse : IndexWriter::IfMissing::create);
    IndexReport report;
    std::optional<Settings> settings;
    try {
        settings = refresh(writer, chosen, report);
        IndexRun(writer, chosen, settings->analysis, report).read(inputs);
        if (settings->by_caption_clusters) reselect_regions(writer, chosen, report);
    } catch (const Stopped&) {
        // Half a refresh is dropped, not committed.
        if (!settings) return {.was_stopped = true};
        report.was_stopped = true;
    }
    writer.commit();
    return report;
}

}  // namespace fovea
