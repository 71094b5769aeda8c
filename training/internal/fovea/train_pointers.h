#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace fovea {

/// The stages of train_pointer_models, in order. Each builds on those before it.
inline constexpr std::array<const char*, 4> pointer_stages{"networks", "boundaries", "decision", "regions"};

struct PointerTraining {
    std::filesystem::path data;       ///< Holds radiology/ and modality/; see docs/pointers.md.
    std::filesystem::path models;     ///< An existing folder for the model files.
    std::vector<std::string> stages;  ///< Those to train. For the others the shipped models stand in.
    double effort = 1;                ///< Scales the number of steps.
    std::function<void(const std::string&)> report;  ///< Told of progress.
    std::string python =
        "python3";  ///< An interpreter with the package in training/python, for `networks` and `regions`.
};

/// Rebuilds the models that find pointers and pointers' regions. It is seeded and uses one
/// thread. Throws Error.
void train_pointer_models(const PointerTraining& training);

}  // namespace fovea
