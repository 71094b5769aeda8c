#include "fovea/model_files.h"

#include <fmt/format.h>

#include <algorithm>

#include "fovea/bytes.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

constexpr std::array setting_files{"config.json",
                                   "tokenizer.json",
                                   "tokenizer_config.json",
                                   "preprocessor_config.json",
                                   "open_clip_config.json",
                                   "modules.json",
                                   "sentence_bert_config.json",
                                   "config_sentence_transformers.json",
                                   "1_Pooling/config.json"};

bool is_plain_name(std::string_view name) {
    return !name.empty() && name[0] != '.' && std::ranges::all_of(name, [](unsigned char c) {
        return (c < 128 && std::isalnum(c) != 0) || c == '-' || c == '_' || c == '.';
    });
}

// Removes the last `mark` and the plain name after it, if there is one.
std::string take_suffix(std::string& text, char mark) {
    const size_t at = text.rfind(mark);
    if (at == std::string::npos || !is_plain_name(std::string_view(text).substr(at + 1))) return {};
    std::string suffix = text.substr(at + 1);
    text.resize(at);
    return suffix;
}

fs::path hub_cache() {
    for (const auto& [variable, below] : {std::pair{"HF_HUB_CACHE", ""},
                                          {"HF_HOME", "hub"},
                                          {"XDG_CACHE_HOME", "huggingface/hub"},
                                          {"HOME", ".cache/huggingface/hub"}}) {
        if (const fs::path folder = environment_variable(variable); !folder.empty()) return folder / below;
    }
    throw Error("there is no folder for models: set HF_HOME");
}

}  // namespace

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

ModelSource ModelSource::stored(const std::string& text) {
    ModelSource source{.place = text, .is_folder = text.starts_with('/')};
    source.variant = take_suffix(source.place, ':');
    if (!source.is_folder) source.revision = take_suffix(source.place, '@');
    return source;
}

ModelSource ModelSource::typed(const std::string& text) {
    std::string folder = text;
    const std::string variant = fs::is_directory(text) ? "" : take_suffix(folder, ':');
    // The closing slash keeps a colon in the folder's name from being read as a variant.
    if (fs::is_directory(folder)) return {(fs::canonical(folder) / "").string(), "", variant, true};
    if (fs::exists(folder))
        throw RequestError(fmt::format("the encoder {} is a file: name the model's folder", folder));
    ModelSource source = stored(text);
    std::string owner = source.place;
    if (take_suffix(owner, '/').empty() || !is_plain_name(owner)) {
        throw RequestError(fmt::format(
            "the encoder '{}' is neither a folder nor a Hugging Face name such as Xenova/all-MiniLM-L6-v2",
            text));
    }
    return source;
}

std::string ModelSource::text() const {
    return place + (revision.empty() ? "" : '@' + revision) + (variant.empty() ? "" : ':' + variant);
}

fs::path ModelSource::cache_folder() const {
    const size_t slash = place.find('/');
    return hub_cache() / fmt::format("models--{}--{}", place.substr(0, slash), place.substr(slash + 1));
}

fs::path ModelSource::folder() const {
    return is_folder ? fs::path(place) : cache_folder() / "snapshots" / revision;
}

ModelFiles::ModelFiles(const ModelSource& source, const std::function<bool(const std::string&)>& has) {
    const std::string ending = (source.variant.empty() ? "" : '_' + source.variant) + ".onnx";
    const auto add_graph = [&](std::string_view stem) {
        for (const char* folder : {"", "onnx/"}) {
            const std::string graph = fmt::format("{}{}{}", folder, stem, ending);
            if (!has(graph)) continue;
            graphs.push_back(graph);
            for (const std::string& file : {graph, graph + "_data", graph + ".data"}) {
                if (has(file)) all.push_back(file);
            }
            return;
        }
    };
    add_graph("text_model");
    add_graph("vision_model");
    if (graphs.empty()) add_graph("model");
    if (graphs.empty()) {
        throw Error(fmt::format(
            "the encoder {0} has no model{1}, text_model{1} or vision_model{1}, at its top or in onnx/. "
            "examples/encoders/export_onnx.py makes them from a PyTorch model",
            source.place, ending));
    }
    std::ranges::copy_if(setting_files, std::back_inserter(all), has);
}

ModelFiles ModelFiles::of(const ModelSource& source) {
    const fs::path folder = source.folder();
    if (!fs::is_directory(folder)) {
        throw Error(
            source.is_folder
                ? fmt::format("the encoder's folder {} is gone: put it back, or run 'fovea refresh "
                              "INDEX --encoder FOLDER' with its new place",
                              source.place)
                : fmt::format("the encoder is not downloaded: run 'fovea encoder {}'", source.text()));
    }
    return {source, [&](const std::string& file) { return fs::is_regular_file(folder / file); }};
}

EncoderName name_of(const ModelSource& source) {
    ByteWriter hashes;
    for (const std::string& file : ModelFiles::of(source).all)
        hashes.fixed(hash_file(source.folder() / file));
    return {source.text(), fmt::format("{:016x}", hash_bytes(hashes.bytes))};
}

}  // namespace fovea
