#pragma once

#include "learning/panel_types.h"

namespace fovea {

/// How strongly a text suggests each type, from 0 to 1, by the phrases of models/type-cues.tsv.
TypeScores type_cues(std::string_view text);

/// What is known of one panel.
struct TypeEvidence {
    TypeScores picture{};      ///< The picture network's probabilities.
    std::string_view caption;  ///< Its part of the caption, if it has one.
    std::string words;         ///< Those printed in it, with spaces between them.
};

/// Each panel's probabilities, given its own evidence, the figure's whole caption and the other panels.
std::vector<TypeScores> weigh_types(const std::vector<TypeEvidence>& panels, std::string_view caption);

}  // namespace fovea
