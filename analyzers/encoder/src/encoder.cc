#include "fovea/encoder.h"

#include <fmt/format.h>

#include <mutex>

#include "fovea/error.h"
#include "fovea/model_files.h"
#include "image_tower.h"
#include "text_tower.h"

namespace fovea {

std::shared_ptr<const Encoder> Encoder::load(const EncoderName& name) {
    // Bounds the memory of a process that tries model after model.
    constexpr size_t most_kept = 4;
    static std::mutex mutex;
    // Never destroyed: at exit ONNX Runtime, which was loaded later, is gone first.
    static auto& loaded = *new std::map<EncoderName, std::shared_ptr<const Encoder>>;
    const std::lock_guard lock(mutex);
    if (const auto found = loaded.find(name); found != loaded.end()) return found->second;
    if (loaded.size() == most_kept) loaded.clear();
    auto encoder = std::make_shared<const Encoder>(name);
    return loaded[name] = std::move(encoder);
}

void Encoder::require_runtime() {
    onnx::environment();
}

Encoder::Encoder(const EncoderName& name) try : name_(name) {
    require_runtime();
    const ModelSource source = ModelSource::stored(name.source);
    if (name_of(source).digest != name.digest) {
        throw Error(fmt::format("the files of the encoder {} have changed: run 'fovea refresh' on the index",
                                name.source));
    }
    const std::filesystem::path folder = source.folder();
    const ModelFiles files = ModelFiles::of(source);
    for (const std::string& file : files.graphs) {
        const auto graph = std::make_shared<const Graph>(folder / file);
        const bool takes_text = graph->input(Graph::Role::ids) != nullptr;
        const bool takes_pixels = graph->input(Graph::Role::pixels) != nullptr;
        if (!takes_text && !takes_pixels)
            throw Error(fmt::format("{} takes neither tokens nor pixels", (folder / file).string()));
        if (takes_text) text_ = std::make_unique<TextTower>(folder, graph);
        if (takes_pixels) image_ = std::make_unique<ImageTower>(folder, graph);
        if (takes_text && takes_pixels) {
            text_->idle_pixels = image_->preprocess({1, 1, {0, 0, 0}});
            image_->idle_tokens = text_->tokens_of("");
        }
    }
} catch (const Settings::exception& error) {
    throw Error(
        fmt::format("a JSON file of the encoder {} is not as expected: {}", name.source, error.what()));
} catch (const std::filesystem::filesystem_error& error) {
    throw Error(fmt::format("cannot read the encoder {}: {}", name.source, error.what()));
} catch (const std::out_of_range&) {
    throw Error(fmt::format("the tokenizer.json of the encoder {} is not as expected", name.source));
}

Encoder::~Encoder() = default;

Vector Encoder::checked(std::span<const float> output) const try {
    return quantise(model_id(name_.digest), output);
} catch (const RequestError& error) {
    throw Error(fmt::format("from the encoder {}, {}", name_.source, error.what()));
}

Vector Encoder::encode_query(std::string_view text) const {
    if (!text_) throw RequestError(fmt::format("the encoder {} reads no text", name_.source));
    return checked(text_->encode(text_->query_prompt + std::string(text)));
}

Vector Encoder::encode_passage(std::string_view text) const {
    if (!text_) throw RequestError(fmt::format("the encoder {} reads no text", name_.source));
    return checked(text_->encode(text_->passage_prompt + std::string(text)));
}

Vector Encoder::encode_picture(const RgbPicture& picture) const {
    if (!image_) throw RequestError(fmt::format("the encoder {} reads no images", name_.source));
    return checked(image_->encode(picture));
}

}  // namespace fovea
