#include "fovea/analyze.h"

#include <fmt/format.h>

#include <algorithm>

#include "fovea/analysis_picture.h"
#include "fovea/error.h"
#include "stages/stage.h"

namespace fovea {
namespace {

struct NamedStage {
    const char* name;
    const Stage& stage;
};

const NamedStage stages[] = {
#define STAGE(name) {#name, name##_stage},
#include "stages/stages.def"
#undef STAGE
};

void run_stale_stages(Workspace work) {
    std::map<std::string, StageRecord>& records = work.analysis.stages;
    std::erase_if(records, [](const auto& record) {
        return std::ranges::count(stages, record.first, &NamedStage::name) == 0;
    });
    if (work.options.encoder.empty()) {
        for (const char* stage : {"encoded_text", "encoded_image"}) records.erase(stage);
        for (const char* set : {encoded_text_vectors, encoded_image_vectors})
            work.analysis.vectors.erase(set);
    }
    for (const auto& [name, stage] : stages) {
        const std::string version = stage.version(work.options);
        if (version.empty()) continue;
        const StageRecord& last = work.record(name);
        if (last.version == version && !last.from_thumbnail && last.inputs == stage.inputs(work)) continue;
        if (std::optional<StageOutput> output = stage.run(work))
            records[name] = {version, stage.inputs(work), output->from_thumbnail, std::move(output->notes)};
    }
}

}  // namespace

RegionSelector selector_named(std::string_view name) {
    const auto* found = std::ranges::find(selector_names, name);
    if (found == selector_names.end())
        throw RequestError(fmt::format("there is no selector called '{}'", name));
    return static_cast<RegionSelector>(found - selector_names.begin());
}

Analysis analyze_figure(const Figure& figure, std::optional<std::string_view> image,
                        const AnalysisOptions& options) {
    Analysis analysis;
    run_stale_stages({analysis, figure, options, [&] { return image; }});
    return analysis;
}

std::map<std::string, std::string> stage_versions(const AnalysisOptions& options) {
    std::map<std::string, std::string> versions;
    for (const auto& [name, stage] : stages) {
        if (std::string version = stage.version(options); !version.empty())
            versions[name] = std::move(version);
    }
    return versions;
}

void update_analysis(Analysis& analysis, const Figure& figure,
                     const std::function<std::optional<std::string>()>& load_image,
                     const AnalysisOptions& options) {
    std::optional<std::string> bytes;
    // A copy, so that an error leaves the analysis as it was.
    Analysis updated = analysis;
    run_stale_stages({updated, figure, options, [&]() -> std::optional<std::string_view> {
                          bytes = load_image();
                          return bytes;
                      }});
    analysis = std::move(updated);
}

std::string draw_analysis_png(std::string_view image, const Analysis& analysis) {
    cv::Mat pixels = decode_image(image).pixels;
    draw_analysis(pixels, analysis);
    return encode_png(pixels);
}

}  // namespace fovea
