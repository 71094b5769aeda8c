#pragma once

#include <filesystem>

namespace fovea {

/// Draws a small synthetic collection into `folder`, the same every time: figures.jsonl and images/,
/// topics.jsonl with boxed example images in examples/, and qrels.txt. Gives the number of figures.
/// Throws Error if the folder cannot be written, or holds other files under those names.
int write_example_collection(const std::filesystem::path& folder);

}  // namespace fovea
