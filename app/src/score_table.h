#pragma once

#include <array>
#include <string>
#include <vector>

#include "fovea/evaluation.h"

namespace fovea::app {

/// The first row is the header, and the first column has names. The other cells are numbers.
using ScoreTable = std::vector<std::vector<std::string>>;

constexpr std::array<const char*, 4> table_formats{"text", "markdown", "csv", "latex"};

std::string format_table(const ScoreTable& table, std::string_view format);

/// By how much the second run is better, for each topic.
std::vector<double> gains_of(const Evaluation& first, const Evaluation& second, double Measures::*measure);

/// For each measure: both means, their difference, how many topics are better and worse, and the p-value.
ScoreTable comparison_table(const Evaluation& first, const Evaluation& second, const std::string& first_name,
                            const std::string& second_name);

}  // namespace fovea::app
