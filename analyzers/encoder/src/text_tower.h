#pragma once

#include <optional>

#include "graph.h"
#include "tokenizer/tokenizer.h"

namespace fovea {

/// Text to a vector, with the tokenizer, length, prompts and pooling that the model's files state.
class TextTower {
  public:
    TextTower(const std::filesystem::path& folder, std::shared_ptr<const Graph> graph);

    Tokens tokens_of(std::string_view text) const;
    std::vector<float> encode(std::string_view text) const;

    std::string query_prompt, passage_prompt;
    Tensor idle_pixels;  ///< For a graph that holds the image tower too.

  private:
    std::shared_ptr<const Graph> graph_;
    tokenizer::Tokenizer tokenizer_;
    std::string output_, pooling_;
    size_t length_ = 0;
    std::optional<std::int64_t> padding_;  ///< Set if the graph takes only the full length.
};

}  // namespace fovea
