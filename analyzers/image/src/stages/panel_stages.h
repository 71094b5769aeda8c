#pragma once

#include "stages/stage.h"
#include "words/isolated_letters.h"

namespace fovea {

/// The isolated letters of a figure that has an image, in the pixels of Workspace::image().
std::vector<IsolatedLetter> letters_of(Workspace& work);

}  // namespace fovea
