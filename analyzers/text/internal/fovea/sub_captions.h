#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fovea {

struct SubCaption {
    std::string label;  ///< "A", in upper case however it was written; or "left", "right", "top" or "bottom".
    std::string text;
    bool operator==(const SubCaption&) const = default;
};

/// The parts of a compound figure's caption, in the order of their labels; none unless there are two or more.
/// A label may lead its text, as in "(A) ...", "a) ...", "B. ...", "C: ..." and "d ...", or follow it, as in
/// "axial (a) and coronal (b) views". "(A, B)" and "(C-E)" give each of their letters the same text.
std::vector<SubCaption> split_caption(std::string_view caption);

/// The letters of the panels that a sentence cites, in upper case and in order, for the figure whose label is
/// given: "Figures 2A-C and 3D" gives "ABC" for "Fig. 2". Empty if it cites only the whole figure, or others.
std::string cited_panels(std::string_view sentence, std::string_view figure_label);

}  // namespace fovea
