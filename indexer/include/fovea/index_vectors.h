#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace fovea {

/// Gives indexed figures their own vectors: `numbers` holds a row for each id. All are set in one commit, or
/// none. Their length must be that of the index's, unless they replace every one. Throws RequestError, naming
/// the figure, and Error for a fault in the index.
void set_embeddings(const std::filesystem::path& index, std::span<const std::string> ids,
                    std::span<const float> numbers);

struct ExportedVectors {
    size_t rows = 0, length = 0;
    std::filesystem::path ids_file, boxes_file;
};

/// Writes the set of vectors called `name` as a NumPy file of 32-bit floats. Beside FILE.npy go FILE.ids.npy
/// and FILE.boxes.npy, with each row's figure and its place in the picture. A figure may have several rows,
/// unless `first_only`. Throws RequestError if no figure has such vectors, and Error.
ExportedVectors export_vectors(const std::filesystem::path& index, const std::string& name,
                               const std::filesystem::path& file, bool first_only = false);

}  // namespace fovea
