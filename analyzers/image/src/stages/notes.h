#pragma once

#include "fovea/analyze.h"
#include "panels/panels.h"
#include "pointers/find_pointers.h"

// The notes that let a stage run without repeating those before it. They are exact, and in the pixels of the
// decoded image, whose size is `size`. Readers throw CorruptError.

namespace fovea {

/// Each pointer's tip, tail and heading, and then the ink as run lengths.
std::string overlay_notes(const Overlays& overlays);
/// `pointers` supplies what the notes lack, such as kinds and phrases. The result has no letters.
Overlays overlays_from_notes(std::string_view notes, const std::vector<Pointer>& pointers, cv::Size size);

/// The panels' letters, and then their frames.
std::string layout_notes(const Layout& layout);
std::string_view letters_from_notes(std::string_view notes);
std::vector<cv::Rect> frames_from_notes(std::string_view notes, cv::Size size);

/// The box and panel of each pointer's region. Empty without pointers.
std::string region_notes(const std::vector<Pointer>& pointers, RegionSelector selector);
void set_regions_from_notes(std::string_view notes, size_t panel_count, std::vector<Pointer>& pointers);

}  // namespace fovea
