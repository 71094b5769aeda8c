#pragma once

#include <filesystem>
#include <functional>

#include "fovea/encoder_name.h"

namespace fovea {

/// FOLDER[:VARIANT] or OWNER/NAME[@REVISION][:VARIANT]. The variant "quantized" is model_quantized.onnx.
struct ModelSource {
    std::string place, revision, variant;
    bool is_folder = false;

    /// As a user types it: a folder that exists wins over a name, and is made absolute. Throws RequestError.
    static ModelSource typed(const std::string& text);
    /// From EncoderName::source.
    static ModelSource stored(const std::string& text);
    std::string text() const;

    /// The model's place in the cache that Hugging Face's own clients use.
    std::filesystem::path cache_folder() const;
    /// Where its files are, given that `revision` is a commit.
    std::filesystem::path folder() const;
};

/// The files of a model that are read, relative to its folder.
struct ModelFiles {
    /// Throws Error if there is no ONNX file.
    ModelFiles(const ModelSource& source, const std::function<bool(const std::string&)>& has);
    /// Those on disk. Throws Error, which says what to get, if the folder is missing.
    static ModelFiles of(const ModelSource& source);

    std::vector<std::string> graphs;  ///< One that may hold both towers, or one for each.
    std::vector<std::string> all;     ///< Those, their weights and the settings.
};

/// Reads the files to make their digest.
EncoderName name_of(const ModelSource& source);

/// Empty if it is not set.
std::string environment_variable(const char* name);

}  // namespace fovea
