#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fovea/analysis.h"
#include "fovea/figure.h"

namespace fovea {

/// One mention of a pointer: "intimal flap (white arrow)", "the arrowheads indicate ...".
struct PointerCue {
    /// How it is told from other pointers of its kind and colour.
    enum class Build : std::uint8_t { unstated, thin, thick, small, large, hollow, solid, dashed };
    static constexpr int several = 0;

    PointerKind kind = PointerKind::arrow;
    std::string colour;  ///< As in Pointer::colour, or empty.
    Build build = Build::unstated;
    int count = 1;       ///< The number stated, or `several` for a bare plural.
    std::string phrase;  ///< What it marks, as written. May be empty.
};

/// The cues of English text, in order.
std::vector<PointerCue> find_pointer_cues(std::string_view text);

/// Those of the caption, or else those of the mentions, whose other sentences may be about other figures.
std::vector<PointerCue> find_pointer_cues(const Figure& figure);

/// What a pointer looks like, beyond its kind and colour.
struct PointerLook {
    float length = 0, thickness = 0;  ///< In any one unit.
    bool hollow = false, dashed = false;
};

/// Gives each pointer the phrase of the cue that describes it best. Where several cues fit equally, it
/// gets all their phrases, joined by "; ". `looks` has an entry for each pointer.
void link_pointer_cues(std::span<const PointerCue> cues, std::span<const PointerLook> looks,
                       std::span<Pointer> pointers);

}  // namespace fovea
