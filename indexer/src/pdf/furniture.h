#pragma once

#include "pdf/sheet.h"

namespace fovea::pdf {

/// Takes a manuscript's line numbers out of its lines.
void remove_line_numbers(Page& page);

/// Gives running heads, page numbers and stamps their role, and removes the ornaments that go with them. Call
/// it before the sheets are turned.
void find_furniture(std::span<Sheet> sheets);

}  // namespace fovea::pdf
