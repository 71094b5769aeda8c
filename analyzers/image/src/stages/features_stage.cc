#include <fmt/format.h>

#include "copies/extract_features.h"
#include "stages/stage.h"

namespace fovea {
namespace {

std::string features_version(const AnalysisOptions& /*options*/) {
    return fmt::format("features-1 {}", decoder_version);
}

std::optional<StageOutput> find_features(Workspace& work) {
    Analysis& analysis = work.analysis;
    const DecodedImage* image = work.image();
    if (image == nullptr && (analysis.thumbnail.empty() || !work.record("features").version.empty()))
        return {};
    analysis.features = extract_features(
        image != nullptr
            ? *image
            : DecodedImage{decode_image(analysis.thumbnail).pixels, analysis.width, analysis.height},
        analysis.panels.size());
    return StageOutput{.from_thumbnail = image == nullptr};
}

}  // namespace

/// Analysis::features. A figure that has none, and whose image is gone, gets those of its thumbnail.
const Stage features_stage{features_version,
                           [](Workspace& work) -> std::uint64_t { return work.analysis.panels.size(); },
                           find_features};

}  // namespace fovea
