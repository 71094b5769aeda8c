#pragma once

#include "fovea/analysis.h"

namespace fovea {

/// A number for each of panel_type_names.
using TypeScores = std::array<float, panel_type_names.size()>;

/// For Panel::types: the likeliest, and all others of 0.01 or more.
std::vector<LabelProbability> likely_types(const TypeScores& probabilities);

/// True unless that is very unlikely, since a scan or a photograph may show a patient's name. Also true
/// without types.
bool might_be_scan_or_photograph(const std::vector<LabelProbability>& types);

/// Whether it is probably a scan, micrograph, photograph or gel, where an arrow or asterisk says "look here".
/// In a plot or a diagram they mean other things.
bool is_pointed_into(const std::vector<LabelProbability>& types);

/// The probabilities of all of modality_names, the likeliest first, for a figure of one panel or more.
/// `areas` has the size of each panel, in any unit.
std::vector<LabelProbability> modality_of(const std::vector<TypeScores>& panels,
                                          const std::vector<float>& areas);

}  // namespace fovea
