#pragma once

#include "preprocessing.h"

namespace fovea {

/// A picture to a vector.
class ImageTower {
  public:
    ImageTower(const std::filesystem::path& folder, std::shared_ptr<const Graph> graph);

    std::vector<float> encode(const RgbPicture& picture) const;

    const Preprocessing preprocess;
    Tokens idle_tokens;  ///< For a graph that holds the text tower too.

  private:
    std::shared_ptr<const Graph> graph_;
    std::string output_;
};

}  // namespace fovea
