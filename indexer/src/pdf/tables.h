#pragma once

#include "pdf/captions.h"

namespace fovea::pdf {

/// Finds the table that a caption heads or follows, removes its marks, and gives its rows that role.
std::optional<Box> take_table(Sheet& sheet, const Caption& caption, const BodyType& body);

}  // namespace fovea::pdf
