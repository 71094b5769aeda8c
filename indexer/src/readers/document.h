#pragma once

#include "readers/file_tree.h"

namespace fovea::readers {

/// One argument of read_figures.
struct Input {
    fs::path given;
    fs::path path;  ///< As resolved_input() gives it.

    /// A path at or below `path`, as the user would write it.
    fs::path shown(const fs::path& file) const {
        return file == path ? given : given / file.lexically_relative(path);
    }
};

/// A file being read, on disk or in an archive.
struct Document {
    FileTree& tree;
    fs::path path;
    const Input& input;

    /// Whether the user named this very file, rather than a folder or an archive that holds it.
    bool is_named() const { return path == input.path; }
    fs::path folder() const { return path.parent_path(); }
    /// "file:line", for messages.
    std::string origin(size_t line = 0) const { return origin_of(input.shown(path), line); }
    fs::path on_disk() const { return tree.on_disk(path); }
};

}  // namespace fovea::readers
