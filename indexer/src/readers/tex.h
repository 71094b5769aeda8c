#pragma once

#include <string>
#include <string_view>

namespace fovea::readers {

/// A formula as plain text: "50 µm" from "$50\,\upmu \hbox {m}$". It may be a whole LaTeX document, as in
/// PMC.
std::string tex_to_text(std::string_view tex);

/// Does the same to the formulas within a text: LaTeX documents, and "$...$" or "\(...\)" that hold TeX.
void replace_tex(std::string& text);

}  // namespace fovea::readers
