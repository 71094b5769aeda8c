#include "image_tower.h"

namespace fovea {

ImageTower::ImageTower(const std::filesystem::path& folder, std::shared_ptr<const Graph> graph)
    : preprocess(Preprocessing::stated_in(folder)),
      graph_(std::move(graph)),
      output_(graph_->output({"image_embeds", "image_features", "pooler_output", "last_hidden_state"})) {}

std::vector<float> ImageTower::encode(const RgbPicture& picture) const {
    const auto [shape, values] = graph_->run(output_, idle_tokens, preprocess(picture));
    // A transformer's first token stands for the picture.
    if (shape.size() == 3) return {values.begin(), values.begin() + shape[2]};
    // Otherwise each channel is summed over its map, which may be one number.
    std::vector<float> pooled(shape[1]);
    const size_t area = values.size() / pooled.size();
    for (size_t i = 0; i < values.size(); ++i) pooled[i / area] += values[i];
    return pooled;
}

}  // namespace fovea
