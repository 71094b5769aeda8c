#pragma once

#include "readers/figure_outlet.h"

namespace fovea::readers {

/// Reads WebDataset's samples among the files: an image, with a caption in a .txt or a record in a .json of
/// the same name. Those files then count as described.
void read_samples(FileTree& tree, const std::vector<fs::path>& files, const Input& input,
                  FigureOutlet& outlet);

}  // namespace fovea::readers
