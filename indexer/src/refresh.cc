#include "refresh.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "fovea/index_format.h"
#include "fovea/read_figures.h"
#include "fovea/read_vocabulary.h"
#include "fovea/vocabulary_builder.h"
#include "ordered_work.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

constexpr const char* analysis_model_key = "fovea/analysis-model";
constexpr const char* settings_key = "fovea/analysis-settings";

std::string to_text(const AnalysisOptions& settings) {
    return fmt::format("{} {}", selector_names[static_cast<int>(settings.selector)],
                       fmt::join(settings.extras, " "));
}

AnalysisOptions settings_for(const Xapian::Database& database, const IndexOptions& options) {
    std::istringstream stored(unseal(database.get_metadata(settings_key)));
    std::string selector(selector_names[0]);
    stored >> selector;
    AnalysisOptions settings{
        options.selector.value_or(selector_named(selector)), true,
        options.extras.value_or(std::vector<std::string>(std::istream_iterator<std::string>(stored), {}))};
    std::ranges::sort(settings.extras);
    if (settings.selector == RegionSelector::kim && !settings.extras.empty()) {
        throw RequestError("the kim selector chooses among segments, which keep no optional descriptors");
    }
    return settings;
}

// By content, so that shards built on different machines agree.
std::string origin_of(const std::vector<fs::path>& vocabularies) {
    std::vector<std::string> names;
    for (const fs::path& vocabulary : vocabularies) {
        for (const fs::path& file : vocabulary_files(vocabulary)) {
            names.push_back(fmt::format("{} {:012x}", file.filename().string(), hash_file(file) >> 16));
        }
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

bool update_vocabularies(IndexWriter& writer, const std::vector<fs::path>& files) {
    const Vocabularies& stored = writer.vocabularies();
    const std::string origin = files.empty() ? stored.supplied.origin() : origin_of(files);
    if (origin == stored.supplied.origin()) {
        if (stored.lexicon.origin() == imaging_lexicon_origin()) return false;
        writer.set_vocabularies({imaging_lexicon(), stored.supplied});
        return true;
    }
    VocabularyBuilder builder;
    for (const fs::path& file : files) read_vocabulary(file, builder);
    writer.set_vocabularies({imaging_lexicon(), std::move(builder).compile(origin)});
    return true;
}

// The panels, pointers and labels found in the full image stand. Only their descriptors are made again.
Analysis redescribe_from_thumbnail(const StoredFigure& stored, AnalysisOptions settings) {
    Analysis analysis = stored.analysis;
    settings.thumbnail = false;
    const Analysis small = analyze_figure(stored.figure, analysis.thumbnail, settings);
    const float x = static_cast<float>(small.width) / analysis.width;
    const float y = static_cast<float>(small.height) / analysis.height;
    const auto describe = [&](const Box& box) {
        return describe_example(analysis.thumbnail, {intersection(box.scaled(x, y), small.frame())},
                                settings);
    };
    analysis.whole = small.whole;
    for (Panel& panel : analysis.panels)
        panel.descriptor = analysis.panels.size() == 1 ? small.whole : describe(panel.box).whole;
    for (Pointer& pointer : analysis.pointers)
        pointer.roi.descriptor = describe(pointer.roi.box).regions.at(0);
    analysis.regions = small.regions;
    for (Region& region : analysis.regions) {
        region.box = region.box.scaled(1 / x, 1 / y);
        const auto panel = std::ranges::find_if(
            analysis.panels, [&](const Panel& p) { return p.box.contains(region.box.centre()); });
        region.panel = panel == analysis.panels.end() ? 0 : static_cast<int>(panel - analysis.panels.begin());
    }
    return analysis;
}

// Returns false if only the thumbnail was to be had.
bool reanalyse(StoredFigure& stored, const AnalysisOptions& settings) {
    if (!stored.analysis.has_image()) {
        stored.analysis = analyze_figure(stored.figure, std::nullopt, settings);
        return true;
    }
    try {
        stored.analysis = analyze_figure(stored.figure, read_image_file(stored.figure.image), settings);
        return true;
    } catch (const Error&) {
        stored.analysis = redescribe_from_thumbnail(stored, settings);
        return false;
    }
}

}  // namespace

AnalysisOptions refresh(IndexWriter& writer, const IndexOptions& options, IndexReport& report) {
    const Xapian::Database& database = writer.database();
    AnalysisOptions settings = settings_for(database, options);
    const bool needs_analysis = database.get_metadata(analysis_model_key) != analysis_model_id() ||
                                database.get_metadata(index_format::model_key) != descriptor_model_id() ||
                                database.get_metadata(settings_key) != seal(to_text(settings));
    if (!update_vocabularies(writer, options.vocabularies) && !needs_analysis) return settings;

    OrderedWork work(options.jobs);
    writer.for_each_figure([&](StoredFigure&& stored, Provenance&& provenance) {
        const size_t bytes = text_bytes(stored.figure);
        work.add(
            [&, stored = std::move(stored),
             provenance = std::move(provenance)]() mutable -> OrderedWork::Sequel {
                const bool had_source = !needs_analysis || reanalyse(stored, settings);
                // Without its stamp, it is analysed in full as soon as its image is back.
                if (!had_source) provenance.stamp.clear();
                const auto prepared = std::make_shared<PreparedFigure>(
                    writer.prepare(stored.figure, stored.analysis, provenance));
                return [&, prepared, had_source] {
                    writer.put(std::move(*prepared));
                    ++report.refreshed;
                    report.from_thumbnail += had_source ? 0 : 1;
                    report_progress(options, report);
                };
            },
            bytes);
    });
    work.finish();
    writer.set_setting(index_format::model_key, descriptor_model_id());
    writer.set_setting(analysis_model_key, analysis_model_id());
    writer.set_setting(settings_key, seal(to_text(settings)));
    writer.commit();
    return settings;
}

}  // namespace fovea
