#include <fmt/format.h>

#include "stages/stage.h"

namespace fovea {
namespace {

constexpr int side = 384, quality = 50;

std::string version(const AnalysisOptions& options) {
    return options.thumbnail ? fmt::format("thumbnail-{}-{} {}", side, quality, decoder_version) : "";
}

std::optional<StageOutput> run(Workspace& work) {
    const DecodedImage* image = work.image();
    if (image == nullptr) return {};
    work.analysis.thumbnail =
        encode_jpeg(resample(image->pixels, fit_within(image->pixels.size(), side)), quality);
    return StageOutput{};
}

}  // namespace

const Stage thumbnail_stage{version, [](Workspace&) -> std::uint64_t { return 0; }, run};

}  // namespace fovea
