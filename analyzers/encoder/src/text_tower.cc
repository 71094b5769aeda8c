#include "text_tower.h"

#include <fmt/format.h>

#include <algorithm>

#include "fovea/error.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

Settings tokenizer_file(const fs::path& folder) {
    Settings file = read_settings(folder / "tokenizer.json");
    if (file.is_null())
        throw Error(fmt::format("the text encoder in {} has no tokenizer.json", folder.string()));
    return file;
}

// The least that any file states, and 512 if none does. Transformers writes 1e30 for "not stated".
size_t stated_length(const fs::path& folder) {
    constexpr double not_stated = 1e6;
    const Settings config = read_settings(folder / "config.json");
    const double length =
        std::min({setting(read_settings(folder / "sentence_bert_config.json"), "max_seq_length", not_stated),
                  setting(read_settings(folder / "tokenizer_config.json"), "model_max_length", not_stated),
                  setting(setting(read_settings(folder / "open_clip_config.json"), "model_cfg"), "text_cfg",
                          Settings::object())
                      .value("context_length", not_stated),
                  setting(config, "max_position_embeddings", not_stated),
                  setting(setting(config, "text_config"), "max_position_embeddings", not_stated)});
    return length >= 1 && length < not_stated ? static_cast<size_t>(length) : 512;
}

// As Sentence Transformers records it. Without its files, the mean.
std::string stated_pooling(const fs::path& folder) {
    for (const Settings& module : read_settings(folder / "modules.json")) {
        const std::string kind = text_setting(module, "type");
        if (!kind.ends_with("Transformer") && !kind.ends_with("Pooling") && !kind.ends_with("Normalize")) {
            throw Error(fmt::format(
                "the encoder has the module {}, so its ONNX file needs the output sentence_embedding", kind));
        }
    }
    const Settings file = read_settings(folder / "1_Pooling/config.json");
    std::string pooling = text_setting(file, "pooling_mode");
    for (const auto& [key, value] : file.items()) {
        constexpr std::string_view prefix = "pooling_mode_";
        if (key.starts_with(prefix) && value == true) pooling += key.substr(prefix.size());
    }
    if (pooling.empty() || pooling == "mean_tokens") return "mean";
    if (pooling == "cls_token" || pooling == "max_tokens") return pooling.substr(0, 3);
    if (pooling == "mean" || pooling == "cls" || pooling == "max" || pooling == "lasttoken") return pooling;
    throw Error(fmt::format("the encoder has the pooling '{}', which Fovea cannot run", pooling));
}

}  // namespace

TextTower::TextTower(const fs::path& folder, std::shared_ptr<const Graph> graph)
    : graph_(std::move(graph)),
      tokenizer_(tokenizer_file(folder)),
      output_(graph_->output(
          {"text_embeds", "sentence_embedding", "text_features", "last_hidden_state", "token_embeddings"})),
      pooling_(output_ == "sentence_embedding" ? "mean" : stated_pooling(folder)) {
    const std::int64_t fixed_length = graph_->input(Graph::Role::ids)->shape[1];
    length_ = fixed_length > 0 ? fixed_length : stated_length(folder);
    // A model without a mask was trained on padded text.
    if (fixed_length > 0 || graph_->input(Graph::Role::mask) == nullptr) {
        const Settings token = setting(read_settings(folder / "tokenizer_config.json"), "pad_token");
        padding_ = tokenizer_.special_id(token.is_string() ? token.get<std::string>()
                                                           : text_setting(token, "content"));
    }
    const Settings prompts = setting(read_settings(folder / "config_sentence_transformers.json"), "prompts");
    query_prompt = text_setting(prompts, "query");
    passage_prompt = text_setting(prompts, "document");
    if (passage_prompt.empty()) passage_prompt = text_setting(prompts, "passage");
}

Tokens TextTower::tokens_of(std::string_view text) const {
    Tokens tokens{tokenizer_.encode(text, length_)};
    if (tokens.ids.empty()) tokens.ids.push_back(padding_.value_or(0));
    tokens.unpadded = tokens.ids.size();
    if (padding_) tokens.ids.resize(length_, *padding_);
    return tokens;
}

std::vector<float> TextTower::encode(std::string_view text) const {
    const Tokens tokens = tokens_of(text);
    const Tensor output = graph_->run(output_, tokens, idle_pixels);
    if (output.shape.size() == 2) return output.values;
    if (output.shape.size() != 3 || static_cast<size_t>(output.shape[1]) != tokens.ids.size())
        throw Error(
            fmt::format("the encoder's output '{}' is not a vector for the text or for each token", output_));
    const size_t width = output.shape[2];
    const float* first = &output.values[pooling_ == "lasttoken" ? (tokens.unpadded - 1) * width : 0];
    std::vector<float> pooled(first, first + width);
    const bool takes_largest = pooling_ == "max";
    if (!takes_largest && pooling_ != "mean") return pooled;
    // Only the direction is kept, so the sum serves as the mean.
    for (size_t i = width; i < tokens.unpadded * width; ++i) {
        float& kept = pooled[i % width];
        kept = takes_largest ? std::max(kept, output.values[i]) : kept + output.values[i];
    }
    return pooled;
}

}  // namespace fovea
