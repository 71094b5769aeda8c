#pragma once

#include <optional>
#include <string_view>

namespace fovea {

/// The one of modality_names that a caption says its picture is, as in "Axial CT of the liver". Nothing if it
/// names none, or only in passing, as in "Survival of patients staged by CT".
std::optional<std::string_view> stated_modality(std::string_view caption);

}  // namespace fovea
