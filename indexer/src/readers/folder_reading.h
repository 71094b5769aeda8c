#pragma once

#include "readers/figure_outlet.h"

namespace fovea::readers {

// `files` are those of one folder on disk, or all those of an archive.

/// Ignores a file that fails, since read_documents() will refuse it.
void survey_documents(FileTree& tree, const std::vector<fs::path>& files, const Input& input, Survey& survey);

/// Reads, refuses or passes over each file but the images, and those whose turn is last, which it returns.
std::vector<fs::path> read_documents(FileTree& tree, const std::vector<fs::path>& files, const Input& input,
                                     FigureOutlet& outlet);
void read_last_documents(FileTree& tree, std::vector<fs::path> files, const Input& input,
                         FigureOutlet& outlet);

/// Makes figures of the images that no document describes. Call it once all documents have been read.
void read_loose_images(FileTree& tree, const std::vector<fs::path>& files, const Input& input,
                       FigureOutlet& outlet);

/// Why a folder or an archive is refused.
constexpr const char* nothing_found = "it holds no articles, manifests or images";
constexpr const char* link_leaves_article =
    "it is a link that leads out of an article's folder; name it as an input to have it read";

}  // namespace fovea::readers
