#include "update/build_recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "fovea/plain_text.h"
#include "fovea/vocabulary.h"

namespace fovea {
namespace {

constexpr std::string_view stage_prefix = "stage ";

}  // namespace

Recipe build_recipe(const AnalysisOptions& settings, const std::string& vocabulary) {
    const std::set<std::string> extras(settings.extras.begin(), settings.extras.end());
    Recipe recipe{{{"descriptor model", descriptor_model_id()},
                   {"documents", document_version()},
                   {"lexicon", imaging_lexicon_origin()},
                   {"selector", std::string(selector_names.at(static_cast<size_t>(settings.selector)))},
                   {"store", fmt::to_string(fmt::join(extras, " "))},
                   {"vocabulary", vocabulary}}};
    if (!settings.encoder.empty())
        recipe.parts.insert(
            {{"encoder", settings.encoder.source}, {"encoder files", settings.encoder.digest}});
    for (const auto& [stage, version] : stage_versions(settings))
        recipe.parts[std::string(stage_prefix) + stage] = version;
    return recipe;
}

AnalysisOptions settings_of(const Recipe& recipe) {
    const std::string store = recipe.part("store");
    const std::vector<std::string_view> extras = split_list(store, " ");
    return {selector_named(recipe.part("selector")), true, {extras.begin(), extras.end()}, recipe.encoder()};
}

bool is_outdated(const Analysis& analysis, const Recipe& recipe) {
    return analysis.has_image() && std::ranges::any_of(recipe.parts, [&](const auto& part) {
               if (!part.first.starts_with(stage_prefix)) return false;
               const auto stage = analysis.stages.find(part.first.substr(stage_prefix.size()));
               return stage == analysis.stages.end() || stage->second.version != part.second ||
                      stage->second.from_thumbnail;
           });
}

}  // namespace fovea
