#include "fovea/read_vocabulary.h"

#include "readers/vocabulary_formats.h"

namespace fovea {

std::vector<std::filesystem::path> vocabulary_files(const std::filesystem::path& path) {
    return {path};
}

void read_vocabulary(const std::filesystem::path& path, ConceptSink& sink) {
    readers::read_lines(path,
                        [&](readers::LineReader& lines) { readers::read_vocabulary_table(lines, sink); });
}

}  // namespace fovea
