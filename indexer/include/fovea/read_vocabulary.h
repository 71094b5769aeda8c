#pragma once

#include <filesystem>
#include <vector>

#include "fovea/concept_sink.h"

namespace fovea {

/// Streams a vocabulary into `sink`: TSV, OBO, MeSH XML, or UMLS (a folder of RRF files, or one of them).
/// Throws Error naming the file, the line and the cause.
void read_vocabulary(const std::filesystem::path& path, ConceptSink& sink);

/// The files that read_vocabulary would read for `path`.
std::vector<std::filesystem::path> vocabulary_files(const std::filesystem::path& path);

}  // namespace fovea
